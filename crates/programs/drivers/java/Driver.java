package queensdriver;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.BaseStream;
import java.util.stream.Collectors;

/**
 * Serves the methods of a Java file over the plug-in protocol. Its arguments are the method that lists and
 * the one that counts. The class path is one folder, which holds the user's classes.
 */
final class Driver {
    static final Path CLASSES = Path.of(System.getProperty("java.class.path"));
    private static final Set<Class<?>> INTEGERS = Set.of(int.class, long.class, Integer.class);
    private static final String FIELD = System.getenv("QUEENS_FIELD");
    private static final PrintStream REPLIES = System.out;

    /** A method, with the constructor of its objects unless it is static, or a constructor alone. */
    static final class Call {
        private final Method method;
        private final Constructor<?> constructor;

        Call(Method method, Constructor<?> constructor) {
            this.method = method;
            this.constructor = constructor;
        }

        /** The lowest is chosen: the class Solution comes first, and n is given once if that will do. */
        int rank() {
            int elsewhere = type().getSimpleName().equals("Solution") ? 0 : 2;
            return elsewhere + integers(method) + integers(constructor);
        }

        private Class<?> type() {
            return (method == null ? constructor : method).getDeclaringClass();
        }

        Object run(int n) throws ReflectiveOperationException {
            Object owner = constructor == null ? null : create(constructor, n);
            Map<String, Object> before = "*".equals(FIELD) && method != null ? fields(owner) : new HashMap<>();
            before.replaceAll((name, value) -> encode(value));
            Object result = method == null ? null : method.invoke(owner, arguments(method, n));
            if (FIELD == null) {
                return result;
            }
            Map<String, Object> after = fields(owner);
            if (!FIELD.equals("*")) {
                return after.get(FIELD);
            }
            after.entrySet().removeIf(field -> encode(field.getValue()).equals(before.get(field.getKey())));
            return String.join(" ", after.keySet());
        }

        /** The numbers, arrays and collections in the method's class, and in its object if it has one. */
        private Map<String, Object> fields(Object owner) throws IllegalAccessException {
            Map<String, Object> values = new TreeMap<>();
            for (Field field : type().getDeclaredFields()) {
                field.setAccessible(true);
                Object value = owner != null || Modifier.isStatic(field.getModifiers()) ? field.get(owner) : null;
                if (value instanceof Number || value instanceof Iterable || field.getType().isArray()) {
                    values.put(field.getName(), value);
                }
            }
            return values;
        }
    }

    private Driver() {}

    public static void main(String[] names) throws IOException, ReflectiveOperationException {
        var requests = new BufferedReader(new InputStreamReader(System.in));
        // The user's code finds its standard input empty.
        System.setIn(InputStream.nullInputStream());

        Call lister = find(names[0]);
        Call counter = find(names[1]);
        String tasks = "tasks" + (lister == null ? "" : " list") + (counter == null ? "" : " count");
        send(List.of("queens-plugin 1", tasks, "ready"));
        try {
            for (String size = requests.readLine(); size != null; size = requests.readLine()) {
                boolean isListing = requests.readLine().equals("list");
                send(answer(isListing ? lister : counter, Integer.parseInt(size.split(" ")[1]), isListing));
            }
        } catch (InvocationTargetException | ExceptionInInitializerError error) {
            error.getCause().printStackTrace();
            System.exit(1);
        }
        // A thread that the user's code has left running would keep the process alive.
        System.exit(0);
    }

    /** Every method of the user's classes. */
    static List<Method> methods() throws ClassNotFoundException, IOException {
        List<String> names;
        try (var files = Files.walk(CLASSES)) {
            names = files.map(file -> CLASSES.relativize(file).toString().replaceAll("[/\\\\]", "."))
                    .filter(name -> name.endsWith(".class") && !name.startsWith("queensdriver."))
                    .sorted().collect(Collectors.toList());
        }
        List<Method> methods = new ArrayList<>();
        for (String name : names) {
            Class<?> type = Class.forName(name.replaceAll("\\.class$", ""), false, Driver.class.getClassLoader());
            methods.addAll(List.of(type.getDeclaredMethods()));
        }
        return methods;
    }

    private static Call find(String name) throws ClassNotFoundException, IOException {
        var named = methods().stream().filter(method -> method.getName().equals(name));
        var types = methods().stream().map(Method::getDeclaringClass).filter(it -> it.getSimpleName().equals(name));
        return named.flatMap(method -> callsOf(method).stream()).min(Comparator.comparingInt(Call::rank))
                .orElse(types.findFirst().map(Driver::construction).orElse(null));
    }

    /** A call of its constructor that takes n alone, or null. */
    static Call construction(Class<?> type) {
        return Arrays.stream(type.getDeclaredConstructors()).filter(it -> fits(it) && integers(it) == 1)
                .findFirst().map(it -> new Call(null, it)).orElse(null);
    }

    /** Each way to call it with n alone. */
    static List<Call> callsOf(Method method) {
        method.setAccessible(true);
        List<Call> calls = new ArrayList<>();
        if (Modifier.isStatic(method.getModifiers())) {
            calls.add(new Call(method, null));
        } else if (!Modifier.isAbstract(method.getDeclaringClass().getModifiers())) {
            for (Constructor<?> constructor : method.getDeclaringClass().getDeclaredConstructors()) {
                if (fits(constructor)) {
                    calls.add(new Call(method, constructor));
                }
            }
        }
        calls.removeIf(call -> !fits(method) || integers(method) + integers(call.constructor) == 0);
        return calls;
    }

    /** Whether it takes n or nothing, besides the object that an inner class belongs to. */
    private static boolean fits(Executable code) {
        Class<?> outer = code instanceof Constructor ? code.getDeclaringClass().getEnclosingClass() : null;
        return integers(code) <= 1
                && Arrays.stream(code.getParameterTypes()).allMatch(type -> INTEGERS.contains(type) || type == outer);
    }

    private static int integers(Executable code) {
        return code == null ? 0 : (int) Arrays.stream(code.getParameterTypes()).filter(INTEGERS::contains).count();
    }

    private static Object[] arguments(Executable code, int n) throws ReflectiveOperationException {
        Class<?>[] types = code.getParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            arguments[index] = INTEGERS.contains(types[index]) ? n : create(types[index].getDeclaredConstructor(), n);
        }
        return arguments;
    }

    static Object create(Constructor<?> constructor, int n) throws ReflectiveOperationException {
        constructor.setAccessible(true);
        return constructor.newInstance(arguments(constructor, n));
    }

    private static List<String> answer(Call call, int n, boolean isListing) throws ReflectiveOperationException {
        long start = System.nanoTime();
        Object result = call.run(n);
        // A stream or an iterator does its work as it is read.
        result = result instanceof Iterator || result instanceof BaseStream ? elements(result) : result;
        long time = System.nanoTime() - start;
        List<String> lines = new ArrayList<>(List.of("time " + time));
        List<Object> boards = isListing ? elements(result) : null;
        if (boards != null) {
            boards.forEach(board -> lines.add("rows " + encode(board)));
        } else {
            lines.add("returned " + encode(result));
        }
        lines.add("done");
        return lines;
    }

    /** Writes marked lines, after all that the user's code has printed. */
    static void send(List<String> lines) {
        System.out.flush();
        REPLIES.print(lines.stream().map(line -> "\u001e" + line + "\n").collect(Collectors.joining()));
        REPLIES.flush();
    }

    /** The elements of an array, a collection, an iterator or a stream; null for any other value. */
    private static List<Object> elements(Object value) {
        List<Object> list = new ArrayList<>();
        if (value instanceof Iterable) {
            ((Iterable<?>) value).forEach(list::add);
        } else if (value instanceof Iterator) {
            ((Iterator<?>) value).forEachRemaining(list::add);
        } else if (value instanceof BaseStream) {
            ((BaseStream<?, ?>) value).iterator().forEachRemaining(list::add);
        } else if (value != null && value.getClass().isArray()) {
            for (int index = 0; index < Array.getLength(value); index++) {
                list.add(Array.get(value, index));
            }
        } else {
            return null;
        }
        return list;
    }

    private static String encode(Object value) {
        List<Object> elements = elements(value);
        if (elements != null) {
            return elements.stream().map(Driver::encode).collect(Collectors.joining(",", "[", "]"));
        }
        if (value == null || value instanceof Number || value instanceof Boolean) {
            return String.valueOf(value);
        }
        StringBuilder text = new StringBuilder("\"");
        for (char letter : value.toString().toCharArray()) {
            if (letter < ' ' || letter == '"' || letter == '\\') {
                text.append(String.format("\\u%04x", (int) letter));
            } else {
                text.append(letter);
            }
        }
        return text.append('"').toString();
    }
}
