//! The languages that are not built here, and the commands that run them.

use std::path::Path;

use crate::feed::typed;

/// The extensions of each, its name, what builds it, and what then runs it. `FILE` stands for the file.
const FOREIGN: [(&str, &str, &str, &str); 33] = [
    ("rb", "Ruby", "", "ruby FILE"),
    ("pl", "Perl or Prolog", "", "perl FILE"),
    ("pro", "Prolog", "", "swipl FILE"),
    ("php", "PHP", "", "php FILE"),
    ("lua", "Lua", "", "lua FILE"),
    ("r", "R", "", "Rscript FILE"),
    ("jl", "Julia", "", "julia FILE"),
    ("sh bash", "shell script", "", "bash FILE"),
    ("ps1", "PowerShell", "", "pwsh FILE"),
    ("tcl", "Tcl", "", "tclsh FILE"),
    ("m", "MATLAB or Octave", "", "octave FILE"),
    ("hs", "Haskell", "ghc -O2 FILE -o program", "./program"),
    ("ml", "OCaml", "", "ocaml FILE"),
    ("fs fsx", "F#", "", "dotnet fsi FILE"),
    ("cs", "C#", "", "dotnet run FILE"),
    ("kt", "Kotlin", "kotlinc FILE -include-runtime -d program.jar", "java -jar program.jar"),
    ("jar", "a Java archive", "", "java -jar FILE"),
    ("scala", "Scala", "", "scala FILE --"),
    ("groovy", "Groovy", "", "groovy FILE"),
    ("clj", "Clojure", "", "clojure -M FILE"),
    ("lisp lsp", "Lisp", "", "sbcl --script FILE"),
    ("scm", "Scheme", "", "guile FILE"),
    ("rkt", "Racket", "", "racket FILE"),
    ("ex exs", "Elixir", "", "elixir FILE"),
    ("erl", "Erlang", "", "escript FILE"),
    ("swift", "Swift", "swiftc -O FILE -o program", "./program"),
    ("dart", "Dart", "", "dart run FILE"),
    ("zig", "Zig", "", "zig run FILE --"),
    ("nim", "Nim", "nim c -d:release -o:program FILE", "./program"),
    ("pas", "Pascal", "fpc -oprogram FILE", "./program"),
    ("f f90 f95", "Fortran", "gfortran -O2 FILE -o program", "./program"),
    ("adb", "Ada", "gnatmake FILE -o program", "./program"),
    ("cu", "CUDA", "nvcc -O2 FILE -o program", "./program"),
];

/// If the extension of `path` is that of such a language, a sentence that says how to run it.
pub(super) fn advice(path: &Path) -> Option<String> {
    let extension = path.extension()?.to_str()?.to_lowercase();
    let (_, name, build, run) =
        FOREIGN.iter().find(|(known, ..)| known.split(' ').any(|it| it == extension))?;
    let file = path.to_string_lossy();
    let fill = |command: &str| command.replace("FILE", &shlex::try_quote(&file).unwrap_or_default());
    let first =
        if build.is_empty() { String::new() } else { format!("build it with `{}`, and ", fill(build)) };
    Some(format!(
        "{file} is {name}, which queens does not build. Have it take n and print its solutions, then {first}run \
         it with {}; or with --exec-count, if it prints their number",
        typed(&["--exec".to_owned(), format!("{} {{n}}", fill(run))])
    ))
}
