//! A script with `#!`, or an executable. It needs no building.

use std::process::Command;
use std::{env, fs};

use queens_sys::files::unwritable;

use crate::languages::{BuildSite, Built, Definition, EntryPoint, Language, Outline, Source, Unbuilt};

pub(crate) static COMMAND: Definition = Definition {
    extensions: &[],
    parts: &[],
    not_code: r#"#[^\n]*|"(?:\\.|[^"\\\n])*"|'[^'\n]*'"#,
    sample: "",
    tool: None,
    outline: |_, _| Ok(Outline { has_main: true, ..Outline::default() }),
    build,
    flags: |_| String::new(),
};

impl Source {
    /// The words after `#!`, less any `env`. The name is then looked up on every system alike.
    pub(crate) fn interpreter(&self) -> Option<Vec<&str>> {
        let line =
            self.text.strip_prefix("#!").filter(|_| self.language == Language::Command)?.lines().next()?;
        Some(line.split_whitespace().skip_while(|word| word.ends_with("/env") || *word == "-S").collect())
    }
}

fn build(source: &Source, _: EntryPoint, _: &BuildSite) -> Result<Built, Unbuilt> {
    let command = match source.interpreter().as_deref() {
        Some([program, arguments @ ..]) => {
            // Its line ends may be those of Windows.
            fs::write(&source.file, &source.text).map_err(|error| unwritable(&error))?;
            // Its author's interpreter may be elsewhere on this machine.
            let is_here = fs::exists(program).unwrap_or(false) && env::consts::FAMILY == "unix";
            let mut command =
                Command::new(if is_here { program } else { program.rsplit('/').next().unwrap_or(program) });
            command.args(arguments).arg(&source.file);
            command
        }
        _ => {
            #[cfg(unix)]
            fs::set_permissions(&source.file, std::os::unix::fs::PermissionsExt::from_mode(0o700))
                .map_err(|error| unwritable(&error))?;
            Command::new(&source.file)
        }
    };
    Ok(Built::new(command, |errors, _| errors.to_owned().into()))
}
