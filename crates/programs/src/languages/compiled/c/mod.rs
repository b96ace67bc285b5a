//! C and C++.

mod build;
mod links;
mod messages;
mod outline;
mod seed;
mod unit;

use self::build::{build, flags};
pub(crate) use self::links::links;
use crate::languages::{BuildSite, Built, Definition, EntryPoint, Language, Source, Unbuilt, pattern, tool};

const NOT_CODE: &str = r#"(?s)//[^\n]*|/\*.*?\*/|\bR"\(.*?\)"|"(?:\\.|[^"\\\n])*"|'(?:\\.\w*|[^'\\\n])'"#;

pub(crate) static C: Definition = Definition {
    extensions: &["c"],
    parts: &[],
    not_code: NOT_CODE,
    sample: "#include <stdio.h>\nint twice(int n) { return 2 * n; } int main() { printf(\"%d\\n\", twice(21)); }",
    tool: Some(&tool::CC),
    outline: |source, _| Ok(outline::outline(source)),
    build: build_c,
    flags: |site| flags(&C_VARIANT, site),
};

pub(crate) static CPP: Definition = Definition {
    extensions: &["cpp", "cc", "cxx", "c++"],
    parts: &["h", "hpp", "hh", "hxx", "inl", "tpp", "inc", "def", "ipp", "tcc"],
    sample: "#include <iostream>\nint twice(int n) { return 2 * n; } int main() { std::cout << twice(21); }",
    tool: Some(&tool::CXX),
    build: |source, entry, site| build(&CPP_VARIANT, source, entry, site),
    flags: |site| flags(&CPP_VARIANT, site),
    ..C
};

/// `.C` is Turbo C's extension, but also an old one for C++, which the headers give away.
fn build_c(source: &Source, entry: EntryPoint, site: &BuildSite) -> Result<Built, Unbuilt> {
    if source.has(pattern!(r"#\s*include\s*<(iostream|vector|cstdio|bits/stdc\+\+)")) {
        Source { language: Language::Cpp, ..source.clone() }.build(entry, site)
    } else {
        build(&C_VARIANT, source, entry, site)
    }
}

/// What sets C and C++ apart for a compiler.
struct Variant {
    /// Its name for `-x`.
    name: &'static str,
    tool: &'static tool::Tool,
    /// The flags for its standards, the newest first.
    standards: &'static [&'static str],
    /// The old standards that are tried if the newest fails.
    old: [&'static str; 2],
    /// The flags that they get too. Only GCC heeds `-fpermissive`.
    lenient: &'static str,
    /// Whether the file gets a judge's headers, at the first try and at the second.
    has_judge: [bool; 2],
}

static C_VARIANT: Variant = Variant {
    name: "c",
    tool: &tool::CC,
    standards: &["-std=gnu23", "-std=gnu2x", "-std=gnu17", "-std=gnu11"],
    old: ["-std=gnu11 -fgnu89-inline", "-std=gnu89 -fno-builtin"],
    // C may compile without them, and then cut a pointer short.
    has_judge: [true, false],
    lenient: "-fpermissive -Wno-implicit -Wno-int-conversion -Wno-incompatible-pointer-types \
        -Wno-return-mismatch -Wno-error=return-type",
};

static CPP_VARIANT: Variant = Variant {
    name: "c++",
    tool: &tool::CXX,
    standards: &[
        // GCC would clear each local array, which costs time and hides faults.
        "-std=gnu++26 -ftrivial-auto-var-init=uninitialized",
        "-std=gnu++23",
        "-std=gnu++2b",
        "-std=gnu++20",
        "-std=gnu++17",
        "-std=gnu++14",
    ],
    old: ["-std=gnu++14", BEFORE_THE_DRIVER],
    // They take seconds to compile.
    has_judge: [false, true],
    lenient: "-fpermissive -Wno-narrowing",
};

/// The one standard in which the driver does not compile.
const BEFORE_THE_DRIVER: &str = "-std=gnu++98";
