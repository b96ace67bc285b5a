//! Lists of solvers. `queens` never writes one, so this target does: it writes what was accepted with the
//! keys and values that `reproduce` commands use, and that list must read back the same.

#![no_main]

use queens_core::Task;
use queens_fuzz::assert_fit_to_show;
use queens_programs::{Kind, Settings, Spec, parse_list};
use toml::{Table, Value};

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    queens_fuzz::mutate_values(data, size, most, seed)
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let read = |text: &str| parse_list(text, None, &Settings::default());
    let specs = match read(&queens_sys::decode::read_text(data, u64::MAX).unwrap()) {
        Ok(specs) => specs,
        Err(message) => return assert_fit_to_show(&message),
    };
    let entries: Vec<Value> = specs.iter().map(entry).collect();
    let list = Table::from_iter([("version".to_owned(), 1.into()), ("solver".to_owned(), entries.into())]);
    assert_eq!(format!("{:?}", read(&list.to_string()).unwrap()), format!("{specs:?}"));
    // Loading parses the commands. A program starts only when its solver is asked something.
    if let Err(error) = specs.iter().try_for_each(Spec::check) {
        assert_fit_to_show(&error.to_string());
    }
});

fn entry(Spec { name, kind, settings }: &Spec) -> Value {
    let mut entry = Table::new();
    let mut set = |key: &str, value: Value| entry.insert(key.to_owned(), value);
    let (kind, text) = match kind {
        Kind::Source(submission) => ("source", submission.path.to_str().unwrap()),
        Kind::Exec(Task::Count, command) => ("exec-count", &**command),
        Kind::Exec(Task::Any, command) => ("exec-any", &**command),
        Kind::Exec(_, command) => ("exec", &**command),
        Kind::Plugin(command) => ("plugin", &**command),
    };
    set("name", name.as_str().into());
    set(kind, text.into());
    for flag in settings.flags() {
        let number = |text: &str| Value::Integer(text.parse().unwrap());
        let value = match (&*flag.key, flag.value) {
            (_, None) => true.into(),
            ("size" | "base" | "max-size", Some(text)) => number(&text),
            ("ok-status", Some(text)) => Value::Array(text.split(',').map(number).collect()),
            ("constraints", Some(text)) => text.split(',').collect::<Vec<&str>>().into(),
            (_, Some(text)) => text.into(),
        };
        set(&flag.key, value);
    }
    if settings.constraints.as_ref().is_some_and(Vec::is_empty) {
        set("constraints", Value::Array(Vec::new()));
    }
    entry.into()
}
