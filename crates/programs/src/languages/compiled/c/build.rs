//! Compiles a C or C++ file in the first dialect that takes it.

use std::process::Command;

use queens_core::{Error, Failure};
use queens_sys::text::{excerpt, printable_path};

use super::links::units;
use super::messages::{self, WARNINGS};
use super::unit::{has_this_parameter, unit};
use super::{BEFORE_THE_DRIVER, Variant};
use crate::languages::site::{drivers, left_out, misfit, missing};
use crate::languages::tool::Installed;
use crate::languages::{BuildSite, Built, EntryPoint, Source, Unbuilt, pattern};

const OPTIMISED: &str = "-O2";
const CHECKED: &str = "-O1 -g1 -D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG";

/// A MinGW program would otherwise look for its compiler's libraries as it starts, and have a stack of 2 MiB.
const SYSTEM: &str = if cfg!(windows) { "-static -Wl,--stack,67108864" } else { "-pthread" };

/// The flags that keep a compiler from putting a trap where a function lacks its `return`.
const NO_TRAP: [&str; 2] = ["-fno-unreachable-traps", "-fno-strict-return"];

/// The sets of sanitizers, the best first.
const SANITIZERS: [&str; 3] = [
    "-fsanitize=address,bounds -fno-sanitize-recover=all",
    "-fsanitize=address",
    "-fsanitize=bounds -fno-sanitize-recover=all",
];

/// Only faults that can change an answer stop a run, fresh memory is dirty, and a report stays short.
const SANITIZER_OPTIONS: &str = "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:\
    max_malloc_fill_size=67108864:handle_abort=1:quarantine_size_mb=16:malloc_context_size=0:print_legend=0:\
    stack_trace_format='#%n %S'";

/// The headers that stand in for GCC's `bits/stdc++.h` with a library that lacks it, as on macOS.
const LIBRARY: &str = "algorithm any array atomic barrier bit bitset cassert cctype cerrno cfenv cfloat \
    charconv chrono cinttypes climits clocale cmath complex condition_variable csetjmp csignal cstdarg \
    cstddef cstdint cstdio cstdlib cstring ctime cwchar cwctype deque expected filesystem flat_map \
    flat_set format forward_list fstream functional future generator iomanip iostream iterator latch \
    limits list locale map memory mutex numbers numeric optional print queue random ranges regex \
    scoped_allocator semaphore set shared_mutex source_location span sstream stack stdexcept string \
    string_view thread tuple type_traits typeindex typeinfo unordered_map unordered_set utility valarray \
    variant vector";

/// Headers that come with a toolchain or a library, though people put them in quotation marks.
const OF_A_TOOLCHAIN: &str = r"(?i)\A((omp|windows|graphics|dos|n?curses|cuda\w*|gmp|SDL\w*|raylib|z3\+*)\.h|(boost|tbb|gtest|gecode|ortools|SFML|SDL\d|GL|CL|opencv2)/.*)\z";

pub(super) fn flags(variant: &Variant, site: &BuildSite) -> String {
    Compiler::new(variant, site).map_or(String::new(), |compiler| format!("{} {OPTIMISED}", compiler.newest))
}

pub(super) fn build(
    variant: &Variant,
    source: &Source,
    entry: EntryPoint,
    site: &BuildSite,
) -> Result<Built, Unbuilt> {
    write_headers(site)?;
    mend_spellings(source, site)?;
    let compilation = Compilation::new(Compiler::new(variant, site)?, source)?;
    let [old, oldest] = variant.old.map(Some);
    let [first, second] = variant.has_judge;
    let mut failures = Vec::new();
    for (old, has_judge) in [(None, first), (None, second), (old, first), (old, second), (oldest, false)] {
        let dialect = Dialect { old, has_judge };
        if old == Some(BEFORE_THE_DRIVER) && matches!(entry, EntryPoint::Functions(_)) {
            if compilation.compile(dialect, EntryPoint::Main, "-Wfatal-errors -fsyntax-only")?.1 {
                return Err(misfit(
                    source,
                    "it compiles only as C++98, and calling a function needs a newer standard",
                )
                .into());
            }
            continue;
        }
        match compilation.compile(dialect, entry, "-Wfatal-errors")? {
            (warnings, true) => return Ok(compilation.finish(dialect, entry, &warnings)?),
            (messages, false) if messages::lacks_main(&messages) => return Err(Unbuilt::NoMain),
            (messages, false) => failures.push((dialect, messages)),
        }
    }
    // The first of the dialects that got furthest is likeliest to be the one that the author meant.
    let best = failures.iter().rev().max_by_key(|(_, messages)| messages::progress(messages, source));
    let (dialect, messages) = best.expect("a dialect was tried");
    Err(compilation.why_not(*dialect, messages)?.into())
}

fn write_headers(site: &BuildSite) -> Result<(), Error> {
    let driver = drivers!("c": "driver.c", "driver.h", "calls.h", "calls.hpp", "dispatch.h", "judge.h");
    site.write_all("driver/", driver)?;
    // MinGW has its own, which waits for the keyboard.
    site.write_all("overrides/", drivers!("c/stand-ins": "conio.h"))?;
    site.write_all("stand-ins/", drivers!("c/stand-ins": "iostream.h"))?;
    let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
    let library: String = LIBRARY.split(' ').map(include).collect();
    let others = [
        ("bits/stdc++.h", &*library),
        ("iomanip.h", "#include <iostream.h>\n"),
        ("process.h", "#include <stdlib.h>\n"),
        ("pch.h", ""),
        ("stdafx.h", ""),
    ];
    site.write_all("stand-ins/", &others)
}

/// Supplies each header of its own that `source` names as only Windows and macOS allow: in another case, or with
/// backslashes.
fn mend_spellings(source: &Source, site: &BuildSite) -> Result<(), Error> {
    for path in source.files().flat_map(|file| file.quoted(pattern!(r#"#\s*include\s*"([^"/\n]+)""#))) {
        let name = path.rsplit('\\').next().unwrap_or(path).to_lowercase();
        let is_meant = |file: &&Source| file.language.labels(&file.file).contains(&name);
        if let Some(header) = source.files().find(is_meant).filter(|header| !header.file.ends_with(path))
            && cfg!(unix)
        {
            site.write(format!("stand-ins/{path}"), &format!("#include \"{}\"\n", header.file.display()))?;
        }
    }
    Ok(())
}

struct Compiler<'a> {
    variant: &'a Variant,
    site: &'a BuildSite<'a>,
    found: &'a Installed,
    /// The flags for its newest standard.
    newest: &'a str,
}

impl<'a> Compiler<'a> {
    fn new(variant: &'a Variant, site: &'a BuildSite) -> Result<Self, Error> {
        let compiler = Self { variant, site, found: variant.tool.find(site)?, newest: "" };
        Ok(Self { newest: compiler.first_known(variant.standards, "")?, ..compiler })
    }

    fn command(&self, flags: &str) -> Command {
        let mut command = self.found.command();
        command.args(flags.split_whitespace()).args(["-x", self.variant.name]);
        command
    }

    /// The command that runs the program with this `name`.
    fn program(&self, name: &str) -> Command {
        let mut program = Command::new(self.site.executable(name));
        program.env("ASAN_OPTIONS", SANITIZER_OPTIONS);
        program
    }

    /// The first of `flags` with which it accepts `code`, or no flag.
    fn first_known(&self, flags: &[&'a str], code: &str) -> Result<&'a str, Error> {
        let probe = self.site.write("probe.txt", code)?;
        for flag in flags {
            if (self.site.run)(self.command(flag).arg("-fsyntax-only").arg(&probe))?.1 {
                return Ok(flag);
            }
        }
        Ok("")
    }

    /// The first of `flags` with which a program links and runs here, or no flag.
    fn first_working(&self, flags: &[&'a str]) -> Result<&'a str, Error> {
        let probe = self.site.write("probe.txt", "int main(void) {\n#pragma omp parallel\n{}\n}\n")?;
        let program = self.program("probe");
        let run = self.site.run;
        for flag in flags {
            if run(self.command(flag).arg(&probe).arg("-o").arg(program.get_program()))?.1 && run(&program)?.1
            {
                return Ok(flag);
            }
        }
        Ok("")
    }
}

#[derive(Clone, Copy)]
struct Dialect {
    /// The flags for an old standard, or `None` for the compiler's newest.
    old: Option<&'static str>,
    has_judge: bool,
}

struct Compilation<'a> {
    compiler: Compiler<'a>,
    source: &'a Source,
    /// The other files that are compiled with it.
    units: Vec<&'a Source>,
    /// The flags for speed, or for checks.
    mode: String,
    /// Whether the file has a `this` parameter, and the compiler does not know them.
    lacks_this: bool,
    /// The flag for OpenMP, if the file wants it. It is empty if the compiler has none.
    openmp: Option<&'a str>,
}

impl<'a> Compilation<'a> {
    fn new(compiler: Compiler<'a>, source: &'a Source) -> Result<Self, Error> {
        let mut mode = OPTIMISED.to_owned();
        if compiler.site.is_checked {
            mode = format!("{CHECKED} {}", compiler.first_working(&SANITIZERS)?);
            // Only the debug mode of GCC's library checks a `vector<bool>`, and it is much slower.
            if source.has(pattern!(r"vector\s*<\s*bool")) {
                mode += " -D_GLIBCXX_DEBUG";
            }
        }
        let lacks_this = has_this_parameter(source)
            && compiler.first_known(&[compiler.newest], "auto f = [](this auto&&) {};")?.is_empty();
        let wants_openmp = source.has(pattern!(r"\bpragma\s+omp\b|<omp\.h>"));
        let openmp = if wants_openmp { Some(compiler.first_working(&["-fopenmp"])?) } else { None };
        Ok(Self { compiler, source, units: units(source), mode, lacks_this, openmp })
    }

    /// Gives the compiler's messages, and whether it made the program.
    fn compile(&self, dialect: Dialect, entry: EntryPoint, flags: &str) -> Result<(String, bool), Error> {
        let Compiler { variant, site, newest, .. } = self.compiler;
        let judge = if dialect.has_judge { "#include \"driver/judge.h\"\n" } else { "" };
        let text = format!("{judge}{}", unit(self.source, entry, self.lacks_this));
        let standard = dialect.old.map_or(newest.to_owned(), |old| format!("{old} {}", variant.lenient));

        let flags = format!("{WARNINGS} {standard} {} -DONLINE_JUDGE {SYSTEM} {flags}", self.mode);
        let mut command = self.compiler.command(&format!("{flags} {}", self.openmp.unwrap_or_default()));
        command.args(self.source.macros()).arg("-iquote").arg(self.source.file.with_file_name("."));
        // Its own `string.h` must not hide the library's.
        for folder in self.source.folders(&self.source.project.root) {
            command.arg("-iquote").arg(folder).arg("-idirafter").arg(folder);
        }
        command.arg("-isystem").arg(site.folder.join("overrides"));
        command.arg("-idirafter").arg(site.folder.join("stand-ins"));
        if let EntryPoint::Functions(_) = entry {
            command.arg(site.folder.join("driver/driver.c"));
        }
        command.arg(site.write("unit.txt", &text)?).args(self.units.iter().map(|unit| &unit.file));
        command.args(["-lm", "-o"]);
        (site.run)(command.arg(site.executable("program")))
    }

    /// Gives the program that `dialect` has just made with these `warnings`.
    fn finish(&self, dialect: Dialect, entry: EntryPoint, warnings: &str) -> Result<Built, Error> {
        if messages::lacks_a_return(warnings) {
            // An optimiser takes it that the end of such a function is never reached.
            let flags = format!("-O0 {}", self.compiler.first_known(&NO_TRAP, "")?);
            if let (messages, false) = self.compile(dialect, entry, &flags)? {
                return Err(self.rejection(&messages));
            }
        }
        let mut built = Built::new(self.compiler.program("program"), messages::explain);
        messages::add_warnings(warnings, self.source, &mut built);
        built.notes.extend(dialect.old.map(|flags| format!("it compiles only under older rules: {flags}")));
        if self.openmp == Some("") {
            built.notes.push(format!("{} has no OpenMP, so it ran on one thread", self.compiler.found.name));
        }
        Ok(built)
    }

    /// The error for a file that failed in every dialect, and with these `messages` in its `best` one.
    fn why_not(&self, best: Dialect, messages: &str) -> Result<Error, Error> {
        if messages::missing_header(messages) == Some("mpi.h") {
            let details = format!(
                "{} uses MPI: build it with mpicc, and run it with --exec-count 'mpirun -np {{threads}} ./a.out {{n}}'",
                printable_path(&self.source.path)
            );
            return Ok(Error::Failed(Failure::MissingToolchain, details));
        } else if let Some(header) = messages::missing_header(messages) {
            let is_quoted = self.source.files().any(|file| file.text.contains(&format!("\"{header}\"")));
            let error =
                if is_quoted && !pattern!(OF_A_TOOLCHAIN).is_match(header) { left_out } else { missing };
            return Ok(error(self.source, &format!("the header {header}")));
        }
        if let Some(complaint) = messages::undefined_name(messages) {
            return Ok(self.rejection(complaint));
        }
        // Without the driver, the messages are about the user's code alone.
        let (own_messages, compiles_alone) = self.compile(best, EntryPoint::Main, "-w -fsyntax-only")?;
        Ok(if compiles_alone {
            misfit(self.source, messages)
        } else if self.lacks_this {
            let details = format!(
                "{} has a `this` parameter, which needs g++ 14 or clang++ 18; name one in CXX. {} says:\n{}",
                printable_path(&self.source.path),
                self.compiler.found.name,
                excerpt(&own_messages)
            );
            Error::Failed(Failure::MissingToolchain, details)
        } else {
            self.rejection(&own_messages)
        })
    }

    fn rejection(&self, messages: &str) -> Error {
        let Compiler { site, found, .. } = self.compiler;
        site.rejection(&found.name, messages, &site.folder.join("unit.txt"), self.source)
    }
}
