//! What to start. Unlike a [`Command`], it can be copied, and sent to a keeper.

use std::ffi::OsString;
use std::io;
use std::path::{self, Path};
use std::process::Command;

use super::Sandbox;
use crate::text::clip;

/// A program, with all that it is started with.
#[derive(Clone, Default)]
#[cfg_attr(not(target_family = "wasm"), derive(serde::Serialize, serde::Deserialize))]
pub struct Invocation {
    /// The program, then its arguments.
    pub words: Vec<OsString>,
    /// Where it runs, unless that is the current folder.
    pub folder: Option<OsString>,
    /// The variables that it gets besides ours, or is not to get.
    pub variables: Vec<(OsString, Option<OsString>)>,
    /// What it may touch, if not all that we may.
    pub sandbox: Option<Sandbox>,
    /// Whether it is a compiler or the like, and not the user's program.
    pub is_a_tool: bool,
}

impl From<&Command> for Invocation {
    fn from(command: &Command) -> Self {
        let words = [command.get_program()].into_iter().chain(command.get_args());
        let variables = command.get_envs().map(|(name, value)| (name.into(), value.map(OsString::from)));
        Self {
            words: words.map(OsString::from).collect(),
            folder: command.get_current_dir().map(OsString::from),
            variables: variables.collect(),
            ..Self::default()
        }
    }
}

impl Invocation {
    pub(super) fn command(&self) -> Command {
        let mut program = self.words[0].clone();
        // Windows looks for a relative program before it moves to the folder, and Unix after.
        if cfg!(windows)
            && program.to_string_lossy().contains(path::is_separator)
            && let Some(folder) = &self.folder
            && let Ok(absolute) = path::absolute(Path::new(folder).join(&program))
        {
            program = absolute.into();
        }
        let mut command = Command::new(program);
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
    pub(super) fn cannot_start(&self, error: &io::Error) -> String {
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
