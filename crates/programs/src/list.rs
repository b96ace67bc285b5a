//! A named list of programs in a TOML file: `--solvers`.

use std::collections::HashSet;
use std::fs::File;
use std::path::Path;

use queens_core::Task;
use queens_sys::text::{clipped, printable, printable_path};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::{Spanned, Table};

use crate::text::{clip, head};
use crate::{Kind, LoadError, Settings, Spec};

const VERSION: i64 = 1;
const MAX_BYTES: u64 = 1 << 20;

/// Read alone first, so that a newer file is called newer and not wrong.
#[derive(Deserialize)]
struct Header {
    version: Option<i64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct List {
    #[serde(rename = "version")]
    _version: i64,
    #[serde(default)]
    solver: Vec<Spanned<Table>>,
}

/// The programs that the file at `path` lists. Those that declare no limits get those of the `command_line`.
pub fn read_list(path: &Path, command_line: &Settings) -> Result<Vec<Spec>, LoadError> {
    let read = || -> Result<Vec<Spec>, String> {
        let text = File::open(path)
            .and_then(|file| queens_sys::decode::read_text(file, MAX_BYTES))
            .map_err(|error| error.to_string())?;
        parse_list(&text, path.parent().filter(|folder| !folder.as_os_str().is_empty()), command_line)
    };
    read().map_err(|why| LoadError(format!("{}: {}", printable_path(path), why.trim_end())))
}

/// The programs that `text` lists, as a file in `folder`.
pub fn parse_list(text: &str, folder: Option<&Path>, command_line: &Settings) -> Result<Vec<Spec>, String> {
    match from_toml::<Header>(text)?.version {
        Some(VERSION) => {}
        Some(newer) if newer > VERSION => {
            return Err(format!(
                "it has version {newer}, and this queens reads {VERSION}; use a newer queens"
            ));
        }
        _ => return Err(format!("start the file with the line `version = {VERSION}`")),
    }
    let mut specs: Vec<Spec> = Vec::new();
    let mut names: HashSet<String> = HashSet::new();
    for entry in from_toml::<List>(text)?.solver {
        let start = entry.span().start;
        let placed = |why: String| format!("line {}: {why}", line_at(text, start));
        let spec = spec_of(entry.into_inner(), folder, command_line).map_err(placed)?;
        if !names.insert(spec.name.clone()) {
            return Err(placed(format!("there is already a solver called `{}`", clip(&spec.name))));
        }
        specs.push(spec);
    }
    if specs.is_empty() {
        return Err("it lists no program; start each with the line `[[solver]]`".to_owned());
    }
    Ok(specs)
}

/// An error quotes the start of its line. That of `toml` would quote all of it, however long.
fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    toml::from_str(text).map_err(|error| {
        // There is room for the list of every key.
        let why = printable(&clipped(error.message(), 400));
        let Some(line) = error.span().map(|span| line_at(text, span.start)) else { return why };
        let quoted = head(text.lines().nth(line - 1).unwrap_or_default());
        format!("line {line}: {why}\n{quoted}")
    })
}

fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// An entry has a name, a program, and any of the [`Settings`].
fn spec_of(mut entry: Table, folder: Option<&Path>, command_line: &Settings) -> Result<Spec, String> {
    let why = |error: toml::de::Error| {
        printable(&clipped(&error.to_string().replace('\n', " "), 400)).trim_end().to_owned()
    };
    let mut text = |key: &str| {
        let text = entry.remove(key).map(|value| value.try_into::<String>()).transpose();
        text.map_err(|error| format!("{} in `{key}`", why(error)))
    };
    let name = text("name")?.ok_or("missing field `name`")?;
    let beside = |path: &String| folder.unwrap_or(Path::new("")).join(path);
    let kinds = [
        text("source")?.map(|path| Kind::Source(beside(&path).into())),
        text("exec")?.map(|command| Kind::Exec(Task::List, command)),
        text("exec-count")?.map(|command| Kind::Exec(Task::Count, command)),
        text("exec-any")?.map(|command| Kind::Exec(Task::Any, command)),
        text("plugin")?.map(Kind::Plugin),
    ];
    let own: Settings = entry.try_into().map_err(why)?;
    if name.is_empty() || name.trim() != name || name.contains(',') {
        return Err("give a name with no comma, and no space at either end, so that --strategy can take it"
            .to_owned());
    }
    let Ok([kind]) = <[Kind; 1]>::try_from(kinds.into_iter().flatten().collect::<Vec<Kind>>()) else {
        return Err("give exactly one of source, exec, exec-count, exec-any and plugin".to_owned());
    };
    if own.base.is_some_and(|base| base > 1) {
        return Err("base is 0 or 1".to_owned());
    }
    for flag in own.flags() {
        if let Some((needs, applies)) = flag.needs()
            && !applies(&kind)
        {
            return Err(format!("{} is for {needs} only", flag.key));
        }
    }
    let settings = Settings {
        folder: folder.map(Path::to_owned),
        with: own.with.iter().map(|path| beside(path).to_string_lossy().into_owned()).collect(),
        no_sandbox: own.no_sandbox || command_line.no_sandbox,
        memory: own.memory.or(command_line.memory),
        output: own.output.or(command_line.output),
        ..own
    };
    Ok(Spec { name, kind, settings })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::Language;
    use crate::settings::ConstraintName;

    #[test]
    fn a_list_of_version_1_still_opens() {
        let specs = parse_list(
            include_str!("../samples/solvers-1.toml"),
            Some(Path::new("dir")),
            &Settings::default(),
        )
        .unwrap();
        let [source, lister, counter, sat, plugin] = &specs[..] else { panic!("{specs:?}") };
        assert!(matches!(&source.kind, Kind::Source(it) if it.path == Path::new("dir/mine.txt")));
        assert_eq!(source.settings.language, Some(Language::Cpp));
        assert_eq!((lister.settings.base, lister.settings.output()), (Some(1), 1 << 30));
        assert_eq!((counter.settings.max_size, counter.settings.memory()), (Some(18), 8 << 30));
        assert_eq!(sat.settings.ok_status, [10, 20]);
        assert_eq!(plugin.settings.constraints, Some(vec![ConstraintName::Queens, ConstraintName::Blocked]));
    }

    #[rstest]
    #[case("", "version = 1")]
    #[case("version = 2\n[[program]]", "newer queens")]
    #[case("version = 1", "lists no program")]
    #[case("version = 1\ntimeout = 3", "unknown field `timeout`")]
    fn a_bad_file_is_refused(#[case] text: &str, #[case] expected: &str) {
        let message = parse_list(text, None, &Settings::default()).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }

    #[rstest]
    #[case("[[solver]\x17LONG]")]
    #[case("\"\\nLONG\" = 1")]
    #[case("[[solver]]\nname = 'x'\nexec-count = 'a'\ncount-pattern = '(\u{202e}LONG'")]
    fn a_message_quotes_a_list_briefly_and_harmlessly(#[case] rest: &str) {
        let text = format!("version = 1\n{}", rest.replace("LONG", &"x".repeat(10_000)));
        let message = parse_list(&text, None, &Settings::default()).unwrap_err();
        assert!(message.len() < 1000 && !message.contains(['\x17', '\u{202e}']), "{message}");
        assert!(message.starts_with("line 2: "), "{message}");
    }

    #[rstest]
    #[case("", "line 2: give exactly one")]
    #[case("exec = 'a'\nplugin = 'b'", "exactly one")]
    #[case("exec = 'a'\nmax_size = 3", "unknown field `max_size`")]
    #[case("exec = 'a'\nbase = 2", "0 or 1")]
    #[case("exec = 'a'\nmemory = '64'", "with its unit")]
    #[case("exec = 'a'\ncount-pattern = 'b'", "count-pattern is for source files and exec-count only")]
    #[case("exec = 'a {file}'\nfile-format = 'xml'", "`dimacs`")]
    #[case("exec = 'a'\n[[solver]]\nname = 'x'\nexec = 'b'", "line 5: there is already")]
    fn a_bad_entry_is_refused(#[case] keys: &str, #[case] expected: &str) {
        let text = format!("version = 1\n[[solver]]\nname = 'x'\n{keys}");
        let message = parse_list(&text, None, &Settings::default()).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}
