//! A command as the user wrote it: words, run without a shell.

use std::ffi::OsString;
use std::path::{self, Path};
use std::process::Command;
use std::sync::Arc;
use std::{fmt, io};

use serde::{Deserialize, Serialize};

use crate::LoadError;
use crate::text::clip;

/// Words that only a shell understands.
const SHELL_OPERATORS: [&str; 9] = ["|", "||", "&&", ";", "<", ">", ">>", "2>&1", "2>/dev/null"];

/// Rewrites what a program left on standard error.
pub(crate) type Explain = Arc<dyn Fn(&str) -> crate::languages::Explained + Send + Sync>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct CommandLine {
    /// The program, then its arguments.
    words: Vec<OsString>,
    pub(crate) folder: Option<OsString>,
    /// The variables that it gets besides ours, or is not to get.
    variables: Vec<(OsString, Option<OsString>)>,
    #[serde(skip)]
    pub(crate) explain: Option<Explain>,
}

impl From<&Command> for CommandLine {
    fn from(command: &Command) -> Self {
        Self {
            words: [command.get_program()]
                .into_iter()
                .chain(command.get_args())
                .map(OsString::from)
                .collect(),
            folder: command.get_current_dir().map(OsString::from),
            variables: command
                .get_envs()
                .map(|(name, value)| (name.into(), value.map(OsString::from)))
                .collect(),
            explain: None,
        }
    }
}

impl CommandLine {
    /// Splits `text` as a shell would. The command runs in `folder`, or else in the current one.
    pub(crate) fn parse(text: &str, folder: Option<&Path>) -> Result<Self, LoadError> {
        let refuse = |why: &str| LoadError(format!("cannot run `{}`: {why}", clip(text)));
        let words = crate::languages::words(text).ok_or_else(|| refuse("a quotation mark is not closed"))?;
        if words.is_empty() {
            return Err(refuse("the command is empty"));
        }
        // An operator in quotation marks is meant as an argument.
        let is_operator = |word: &&str| SHELL_OPERATORS.contains(word) && words.iter().any(|w| w == word);
        if let Some(operator) = text.split_whitespace().find(is_operator) {
            return Err(refuse(&format!(
                "there is no shell to read `{operator}`; write sh -c \"…\" around it"
            )));
        }
        Ok(Self {
            words: words.into_iter().map(OsString::from).collect(),
            folder: folder.map(OsString::from),
            ..Self::default()
        })
    }

    pub(crate) fn with(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.words.extend(arguments.into_iter().map(Into::into));
        self
    }

    pub(crate) fn with_variable(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.into(), Some(value.into())));
        self
    }

    pub(crate) fn mentions(&self, placeholder: &str) -> bool {
        let values = self.variables.iter().flat_map(|(_, value)| value);
        self.words.iter().chain(values).any(|word| word.to_string_lossy().contains(placeholder))
    }

    /// Puts `value` wherever `placeholder` stands. It stays within its word, whatever it holds.
    pub(crate) fn fill(&self, placeholder: &str, value: &str) -> Self {
        let filled = |word: &OsString| {
            word.to_str().map_or(word.clone(), |word| word.replace(placeholder, value).into())
        };
        let words = self.words.iter().map(filled);
        let variables = self.variables.iter().map(|(name, value)| (name.clone(), value.as_ref().map(filled)));
        Self { words: words.collect(), variables: variables.collect(), ..self.clone() }
    }

    pub(crate) fn command(&self) -> Command {
        // Windows looks for a relative program before it moves to the folder, and Unix after.
        let is_relative = cfg!(windows) && self.words[0].to_string_lossy().contains(path::is_separator);
        let within = |folder: &OsString| path::absolute(Path::new(folder).join(&self.words[0])).ok();
        let program = self.folder.as_ref().filter(|_| is_relative).and_then(within);
        let mut command = Command::new(program.as_deref().map_or(&*self.words[0], Path::as_os_str));
        command.args(&self.words[1..]);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        for (name, value) in &self.variables {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command
    }

    /// What to say when starting it ends in `error`.
    pub(crate) fn cannot_start(&self, error: &io::Error) -> String {
        let program = self.words[0].to_string_lossy();
        clip(&match error.kind() {
            io::ErrorKind::NotFound if program.contains(path::is_separator) => {
                format!("there is no program `{program}`")
            }
            io::ErrorKind::NotFound => format!("`{program}` is not installed, or not on the PATH"),
            _ => format!("cannot run `{program}`: {error}"),
        })
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<_> = self.words.iter().map(|word| word.to_string_lossy()).collect();
        f.write_str(&clip(&words.join(" ")))
    }
}
