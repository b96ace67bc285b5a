//! The textbook search in a user's own language. Timed beside their program, it tells what the language
//! costs from what their code does.

use std::process::Command;

use queens_core::Error;

use crate::languages::tool::{self, Tool};
use crate::languages::{BuildSite, Language};

/// A script that speaks the plug-in protocol.
pub struct Textbook {
    /// Its name as a strategy.
    pub name: &'static str,
    /// Its language, as prose spells it.
    pub language: &'static str,
    interpreter: &'static Tool,
    file: &'static str,
    text: &'static str,
}

static PYTHON: Textbook = Textbook {
    name: "textbook-py",
    language: "Python",
    interpreter: &tool::PYTHON,
    file: "textbook.py",
    text: include_str!("../../drivers/python/queens_textbook.py"),
};

static JAVASCRIPT: Textbook = Textbook {
    name: "textbook-js",
    language: "JavaScript",
    interpreter: &tool::NODE,
    file: "textbook.cjs",
    text: include_str!("../../drivers/javascript/textbook.cjs"),
};

impl Textbook {
    /// The built-in strategy that does the same search.
    pub const STRATEGY: &str = "naive";

    /// The one that runs as a file in `language` does.
    pub fn of(language: Language) -> Option<&'static Self> {
        match language {
            Language::Python => Some(&PYTHON),
            Language::JavaScript | Language::TypeScript => Some(&JAVASCRIPT),
            _ => None,
        }
    }

    /// Writes it out, and gives the command that runs it.
    pub fn install(&self, site: &BuildSite) -> Result<Command, Error> {
        let mut command = self.interpreter.find(site)?.command();
        command.arg(site.write(self.file, self.text)?);
        Ok(command)
    }
}
