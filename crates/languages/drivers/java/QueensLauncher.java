import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/**
 * Starts a main method that is not public, not static or has no parameters, as BlueJ and Java 25 do. The
 * first argument is its class, and the rest are the program's own.
 */
final class QueensLauncher {
    private QueensLauncher() {}

    public static void main(String[] arguments) throws Throwable {
        Class<?> type = Class.forName(arguments[0]);
        Method main;
        Object[] given = {Arrays.copyOfRange(arguments, 1, arguments.length)};
        try {
            main = type.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException absent) {
            main = type.getDeclaredMethod("main");
            given = new Object[0];
        }
        main.setAccessible(true);
        try {
            main.invoke(Modifier.isStatic(main.getModifiers()) ? null : create(type), given);
        } catch (InvocationTargetException error) {
            throw error.getCause();
        }
    }

    private static Object create(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }
}
