import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * Serves a LeetCode-style Java file over the plug-in protocol. Its one argument is the folder that
 * holds the user's classes.
 */
final class QueensDriver {
    private static final Map<String, String> TASKS = Map.of("solveNQueens", "list", "totalNQueens", "count");
    private static final int FRAMES_SHOWN = 10;

    private QueensDriver() {}

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        var replies = new BufferedWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8));
        // The user's code reads nothing and prints into the void.
        System.setIn(InputStream.nullInputStream());
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));

        Map<String, Method> methods = find(new File(arguments[0]));
        replies.write("queens-plugin 1\ntasks " + String.join(" ", methods.keySet()) + "\nready\n");
        replies.flush();
        try {
            for (String size = requests.readLine(); size != null; size = requests.readLine()) {
                int n = Integer.parseInt(size.substring("size ".length()));
                answer(methods.get(requests.readLine()), n, replies);
                replies.flush();
            }
        } catch (InvocationTargetException | ExceptionInInitializerError error) {
            Throwable cause = error.getCause();
            System.err.println(cause);
            Arrays.stream(cause.getStackTrace())
                    .takeWhile(frame -> !frame.getClassName().startsWith("jdk.internal.reflect."))
                    .limit(FRAMES_SHOWN)
                    .forEach(frame -> System.err.println("    at " + frame));
            System.exit(1);
        }
    }

    /** The method for each task: that of the class Solution if it has one, else that of any class. */
    private static Map<String, Method> find(File folder) throws ClassNotFoundException {
        Map<String, Method> methods = new TreeMap<>();
        String[] files = folder.list((parent, file) -> file.endsWith(".class"));
        Arrays.sort(files);
        for (String file : files) {
            String name = file.substring(0, file.length() - ".class".length());
            Class<?> type = Class.forName(name, false, QueensDriver.class.getClassLoader());
            for (Method method : type.getDeclaredMethods()) {
                String task = TASKS.get(method.getName());
                boolean fits = task != null && Arrays.equals(method.getParameterTypes(), new Class<?>[] {int.class});
                if (fits && (type.getSimpleName().equals("Solution") || !methods.containsKey(task))) {
                    method.setAccessible(true);
                    methods.put(task, method);
                }
            }
        }
        return methods;
    }

    private static void answer(Method method, int n, Writer replies) throws IOException, ReflectiveOperationException {
        Constructor<?> constructor = null;
        if (!Modifier.isStatic(method.getModifiers())) {
            constructor = method.getDeclaringClass().getDeclaredConstructor();
            constructor.setAccessible(true);
        }
        long start = System.nanoTime();
        Object result = method.invoke(constructor == null ? null : constructor.newInstance(), n);
        long time = System.nanoTime() - start;
        replies.write("time " + time + "\n");
        Iterable<?> boards = elements(result);
        if (boards == null) {
            replies.write("returned " + encode(result) + "\n");
        } else {
            for (Object board : boards) {
                replies.write("rows " + encode(board) + "\n");
            }
        }
        replies.write("done\n");
    }

    /** The elements of a collection or an array; null for any other value. */
    private static Iterable<?> elements(Object value) {
        if (value == null || !value.getClass().isArray()) {
            return value instanceof Iterable ? (Iterable<?>) value : null;
        }
        List<Object> list = new ArrayList<>();
        for (int index = 0; index < Array.getLength(value); index++) {
            list.add(Array.get(value, index));
        }
        return list;
    }

    private static String encode(Object value) {
        Iterable<?> elements = elements(value);
        if (elements != null) {
            StringJoiner list = new StringJoiner(",", "[", "]");
            for (Object element : elements) {
                list.add(encode(element));
            }
            return list.toString();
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
