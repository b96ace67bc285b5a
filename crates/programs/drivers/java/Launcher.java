package queensdriver;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/**
 * Starts a main method that is not public, not static or has no parameters, as BlueJ and Java 25 do. The
 * first argument is its class, and the rest are the program's own.
 */
final class Launcher {
    private Launcher() {}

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
            boolean isStatic = Modifier.isStatic(main.getModifiers());
            main.invoke(isStatic ? null : Driver.create(type.getDeclaredConstructor(), 0), given);
        } catch (InvocationTargetException error) {
            throw error.getCause();
        }
    }
}
