//! C and C++.

mod build;
mod compiler;
mod messages;
mod outline;
mod unit;

use queens_core::Error;

use self::build::{build, toolchain};
use self::compiler::{Dialect, Family};
use crate::{Built, Entry, Language, Row, Source, Workshop, pattern, tool};

const NOT_CODE: &str = r#"(?s)//[^\n]*|/\*.*?\*/|\bR"\(.*?\)"|"(?:\\.|[^"\\\n])*"|'(?:\\.\w*|[^'\\\n])'"#;

pub(crate) static C: Row = Row {
    extensions: &["c"],
    not_code: NOT_CODE,
    outline: outline::outline,
    build: build_c,
    toolchain: |workshop| toolchain(&C_FAMILY, workshop),
};

pub(crate) static CPP: Row = Row {
    extensions: &["cpp", "cc", "cxx", "c++"],
    not_code: NOT_CODE,
    outline: outline::outline,
    build: |source, entry, workshop| build(&CPP_FAMILY, source, entry, workshop),
    toolchain: |workshop| toolchain(&CPP_FAMILY, workshop),
};

/// `.C` is Turbo C's extension, but also an old one for C++, which the headers give away.
fn build_c(source: &Source, entry: Entry, workshop: &Workshop) -> Result<Built, Error> {
    if pattern!(r"#\s*include\s*<(iostream|vector|cstdio|bits/stdc\+\+)").is_match(&source.code) {
        Source::new(source.path.clone(), Language::Cpp, source.text.clone()).build(entry, workshop)
    } else {
        build(&C_FAMILY, source, entry, workshop)
    }
}

/// The judge's headers come first, since C may compile without them and then cut a pointer short.
static C_FAMILY: Family = Family {
    name: "c",
    tool: &tool::CC,
    standards: &["-std=gnu23", "-std=gnu2x", "-std=gnu17", "-std=gnu11"],
    dialects: &[
        Dialect { old: None, has_judge: true, has_driver: true },
        Dialect { old: None, has_judge: false, has_driver: true },
        Dialect { old: Some(OLD_C), has_judge: true, has_driver: true },
        Dialect { old: Some(OLD_C), has_judge: false, has_driver: true },
        Dialect { old: Some("-std=gnu89 -fno-builtin"), has_judge: false, has_driver: true },
    ],
};
const OLD_C: &str = "-std=gnu11 -fpermissive -fgnu89-inline";

/// The judge's headers come second, since they take seconds to compile.
static CPP_FAMILY: Family = Family {
    name: "c++",
    tool: &tool::CXX,
    standards: &[
        "-std=gnu++26",
        "-std=gnu++23",
        "-std=gnu++2b",
        "-std=gnu++20",
        "-std=gnu++17",
        "-std=gnu++14",
    ],
    dialects: &[
        Dialect { old: None, has_judge: false, has_driver: true },
        Dialect { old: None, has_judge: true, has_driver: true },
        Dialect { old: Some(OLD_CPP), has_judge: false, has_driver: true },
        Dialect { old: Some(OLD_CPP), has_judge: true, has_driver: true },
        Dialect { old: Some("-std=gnu++98 -fpermissive"), has_judge: false, has_driver: false },
    ],
};
const OLD_CPP: &str = "-std=gnu++14 -fpermissive";
