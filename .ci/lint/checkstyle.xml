<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
    <module name="FileTabCharacter"/>
    <module name="LineLength">
        <property name="max" value="120"/>
    </module>
    <module name="TreeWalker">
        <module name="AvoidStarImport"/>
        <module name="ConstantName"/>
        <module name="EmptyCatchBlock"/>
        <module name="EmptyStatement"/>
        <module name="EqualsHashCode"/>
        <module name="FallThrough"/>
        <module name="HideUtilityClassConstructor"/>
        <module name="IllegalCatch"/>
        <module name="Indentation"/>
        <module name="LocalVariableName"/>
        <module name="MethodName"/>
        <module name="ModifierOrder"/>
        <module name="NeedBraces"/>
        <module name="SimplifyBooleanExpression"/>
        <module name="StringLiteralEquality"/>
        <module name="TypeName"/>
        <module name="UnusedImports"/>
    </module>
</module>
