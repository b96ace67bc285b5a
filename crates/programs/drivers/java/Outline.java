package queensdriver;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** Prints the facts of the file that is its argument, from the classes of its program. None of them runs. */
final class Outline {
    private static final Pattern THREADS =
            Pattern.compile("java/lang/Thread\\b|concurrent/(Exec|Fork|Recursive|Complet)|\\bparallel(Stream)?\\b");
    private static final int USUAL = Modifier.PUBLIC | Modifier.STATIC;

    private Outline() {}

    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        Path file = Path.of(arguments[0]);
        String text = Files.readString(file);
        List<Method> methods = Driver.methods();
        methods.sort(Comparator.comparingInt(method -> text.indexOf(" " + method.getName() + "(")));
        List<String> facts = new ArrayList<>();
        Method main = null;
        for (Method method : methods) {
            String owner = method.getDeclaringClass().getName();
            Path classFile = Driver.CLASSES.resolve(owner.replace('.', '/') + ".class");
            String compiled = Files.readString(classFile, StandardCharsets.ISO_8859_1);
            if (THREADS.matcher(compiled).find()) {
                facts.add("threads");
            }
            if (method.isSynthetic()) {
                continue;
            }
            if (method.getDeclaringClass().getSimpleName().equals("Solution") && !Driver.callsOf(method).isEmpty()) {
                facts.add("judge");
            }
            if (method.toString().matches(".*\\.main\\((java.lang.String\\[\\])?\\).*")) {
                // A class names the file that it came from, after the length of that name.
                String name = file.getFileName().toString();
                boolean isInFile = compiled.contains((char) name.getBytes(StandardCharsets.UTF_8).length
                        + new String(name.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1));
                main = isInFile && (main == null || rank(method) > rank(main)) ? method : main;
            } else if (!Driver.callsOf(method).isEmpty()) {
                facts.add("function " + method.getName());
            }
        }
        // The words after `main` are the arguments with which `java` starts it.
        if (main != null) {
            facts.add("main " + (isUsual(main) ? "" : "queensdriver.Launcher ") + main.getDeclaringClass().getName());
        }
        Driver.send(facts);
    }

    private static boolean isUsual(Method main) {
        return (main.getModifiers() & USUAL) == USUAL && main.getParameterCount() == 1;
    }

    private static int rank(Method main) {
        return (isUsual(main) ? 2 : 0) + (Modifier.isPublic(main.getDeclaringClass().getModifiers()) ? 1 : 0);
    }
}
