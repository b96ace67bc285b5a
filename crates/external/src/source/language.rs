//! The languages that `--source` takes.

use std::path::Path;

/// The language of a LeetCode-style file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Language {
    #[strum(to_string = "python", serialize = "python3", serialize = "py")]
    Python,
    /// JavaScript, in Node.
    #[strum(to_string = "javascript", serialize = "js")]
    JavaScript,
    /// C++20.
    #[strum(to_string = "cpp", serialize = "c++")]
    Cpp,
    /// Java 11 or later.
    Java,
}

impl Language {
    /// The language that the extension of `path` stands for.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "py" | "py3" => Some(Self::Python),
            "js" | "cjs" | "mjs" => Some(Self::JavaScript),
            "cpp" | "cc" | "cxx" | "c++" => Some(Self::Cpp),
            "java" => Some(Self::Java),
            _ => None,
        }
    }

    /// The interpreter or compiler.
    pub(super) fn tool(self) -> &'static str {
        match self {
            Self::Python => "python3",
            Self::JavaScript => "node",
            Self::Cpp => "g++",
            Self::Java => "javac",
        }
    }

    /// The flags that bear on its speed. A collector that knows the cap on memory works to stay below it.
    pub(super) fn flags(self, memory: u64) -> Vec<String> {
        let heap = (memory >> 20).clamp(16, 1 << 20) * 3 / 4;
        match self {
            Self::Python => Vec::new(),
            Self::JavaScript => vec![format!("--max-old-space-size={heap}")],
            Self::Cpp => vec!["-std=c++20".to_owned(), "-O2".to_owned()],
            Self::Java => vec![format!("-Xmx{heap}m"), "-Xss64m".to_owned(), "-XX:+UseSerialGC".to_owned()],
        }
    }
}
