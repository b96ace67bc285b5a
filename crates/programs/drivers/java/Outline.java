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
        // In a class file, a name is its length and then its bytes.
        byte[] name = file.getFileName().toString().getBytes(StandardCharsets.UTF_8);
        String spelt = (char) name.length + new String(name, StandardCharsets.ISO_8859_1);
        List<Method> methods = Driver.methods();
        methods.sort(Comparator.comparingInt(method -> text.indexOf(" " + method.getName() + "(")));
        List<String> facts = new ArrayList<>();
        List<String> constructions = new ArrayList<>();
        Method main = null;
        for (Method method : methods) {
            String owner = method.getDeclaringClass().getName();
            Path classFile = Driver.CLASSES.resolve(owner.replace('.', '/') + ".class");
            String compiled = Files.readString(classFile, StandardCharsets.ISO_8859_1);
            if (THREADS.matcher(compiled).find()) {
                facts.add("threads");
            }
            // A class names the file that it came from, which may be another.
            if (method.isSynthetic() || !compiled.contains(spelt)) {
                continue;
            }
            if (method.getDeclaringClass().getSimpleName().equals("Solution")) {
                facts.add("judge");
            }
            if (method.toString().matches(".*\\.main\\((java.lang.String\\[\\])?\\).*")) {
                main = main == null || rank(method) > rank(main) ? method : main;
            } else if (!Driver.callsOf(method).isEmpty()) {
                facts.add("function " + method.getName());
            }
            // A constructor may do the whole search.
            String type = method.getDeclaringClass().getSimpleName();
            if (type.matches("(?i).*(queen|solv).*") && Driver.construction(method.getDeclaringClass()) != null) {
                constructions.add("function " + type);
            }
        }
        facts.addAll(constructions);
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
