//! A command as the user wrote it: words, run without a shell.

use std::ffi::OsString;
use std::fmt;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use queens_sys::process::Invocation;

use crate::LoadError;
use crate::text::clip;

/// Words that only a shell understands.
const SHELL_OPERATORS: [&str; 9] = ["|", "||", "&&", ";", "<", ">", ">>", "2>&1", "2>/dev/null"];

/// Rewrites what a program left on standard error.
pub(crate) type Explain = Arc<dyn Fn(&str) -> crate::languages::Explained + Send + Sync>;

#[derive(Clone)]
pub(crate) struct CommandLine {
    pub(crate) invocation: Invocation,
    pub(crate) explain: Option<Explain>,
}

impl From<&Command> for CommandLine {
    fn from(command: &Command) -> Self {
        Self { invocation: command.into(), explain: None }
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
        let words = words.into_iter().map(OsString::from).collect();
        let invocation = Invocation { words, folder: folder.map(OsString::from), ..Invocation::default() };
        Ok(Self { invocation, explain: None })
    }

    pub(crate) fn with(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.invocation.words.extend(arguments.into_iter().map(Into::into));
        self
    }

    pub(crate) fn with_variable(mut self, name: &str, value: &str) -> Self {
        self.invocation.variables.push((name.into(), Some(value.into())));
        self
    }

    pub(crate) fn mentions(&self, placeholder: &str) -> bool {
        let values = self.invocation.variables.iter().flat_map(|(_, value)| value);
        self.invocation.words.iter().chain(values).any(|word| word.to_string_lossy().contains(placeholder))
    }

    /// Puts `value` wherever `placeholder` stands. It stays within its word, whatever it holds.
    pub(crate) fn fill(mut self, placeholder: &str, value: &str) -> Self {
        let Invocation { words, variables, .. } = &mut self.invocation;
        let values = variables.iter_mut().flat_map(|(_, value)| value);
        for word in words.iter_mut().chain(values) {
            if let Some(text) = word.to_str() {
                *word = text.replace(placeholder, value).into();
            }
        }
        self
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<_> = self.invocation.words.iter().map(|word| word.to_string_lossy()).collect();
        f.write_str(&clip(&words.join(" ")))
    }
}
