//! The textbook search in a user's own language. Timed beside their program, it tells what the language
//! costs from what their code does.

use std::path::Path;
use std::process::Command;
use std::{fs, io};

use crate::Language;

/// A script that speaks the plug-in protocol.
#[derive(Debug)]
pub struct Textbook {
    /// Its name as a strategy.
    pub name: &'static str,
    /// Its language, as prose spells it.
    pub language: &'static str,
    interpreter: &'static str,
    file: &'static str,
    text: &'static str,
}

static PYTHON: Textbook = Textbook {
    name: "textbook-py",
    language: "Python",
    interpreter: "python3",
    file: "textbook.py",
    text: include_str!("../drivers/python/queens_textbook.py"),
};

static JAVASCRIPT: Textbook = Textbook {
    name: "textbook-js",
    language: "JavaScript",
    interpreter: "node",
    file: "textbook.cjs",
    text: include_str!("../drivers/javascript/textbook.cjs"),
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

    /// Writes it into `folder`, and gives the command that runs it.
    pub fn install(&self, folder: &Path) -> io::Result<Command> {
        let (path, mut command) = (folder.join(self.file), Command::new(self.interpreter));
        fs::write(&path, self.text)?;
        command.arg(path);
        Ok(command)
    }
}
