//! What a watched run says of its variables. The driver that writes it knows nothing of queens.
//!
//! Each line is a word and a JSON array. Lines of code, variables and values are numbered from 0 as they come.
//!
//! ```text
//! file ["helpers.py", ["def place(…", …]]      the lines of a file; the main one has no name
//! variable ["place:12", "row"]                 its scope is a function, or empty if functions share it
//! value ["[1, 3]", "[1,3]", false]             as it is shown, as JSON, and whether two of its rows are one list
//! at ["line", 16, 17, "place:12", 2, [[0, 4]]] a `Moment`: variable 0 now has value 4, or with null, none
//! ```

use std::cell::OnceCell;

use queens_sys::text::clipped;
use serde::Deserialize;
use serde_json::Value as Json;

/// The most characters of a line of code, a name or a value that are kept.
const LONGEST: usize = 160;

/// A line of the user's code.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CodeLine {
    /// Empty for the main file.
    pub file: String,
    pub number: usize,
    pub text: String,
}

/// A variable is the same in every call of its function. It has the value that the innermost call sees.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Variable {
    pub(super) scope: String,
    pub(super) name: String,
}

#[derive(Debug)]
pub(super) struct Value {
    pub(super) shown: String,
    pub(super) has_shared_rows: bool,
    json: String,
    data: OnceCell<Json>,
}

impl Value {
    /// A truth value is a number. A set is `{"set": […]}`, and a dict is `{"dict": [[key, value], …]}`.
    pub(super) fn data(&self) -> &Json {
        self.data.get_or_init(|| serde_json::from_str(&self.json).unwrap_or_default())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Cause {
    Line,
    Call,
    /// The variables are again those of the caller.
    Return,
}

/// A point in the run at which some variables have changed.
#[derive(Debug, Deserialize)]
pub(super) struct Moment {
    pub(super) cause: Cause,
    /// The line that made the change. For a call and a return, that is the caller's.
    pub(super) line: usize,
    /// The line that runs next.
    pub(super) next: usize,
    /// The function that runs next, and the number of calls that are then under way.
    pub(super) scope: String,
    pub(super) depth: usize,
    pub(super) changes: Vec<(usize, Option<usize>)>,
}

impl Moment {
    /// The depth of the call whose line made the change.
    pub(super) fn depth_of_line(&self) -> usize {
        self.depth.saturating_sub(usize::from(self.cause == Cause::Call))
    }

    /// The value that `variable` gets, if it gets one.
    pub(super) fn given_to(&self, variable: usize) -> Option<usize> {
        self.changes.iter().rev().find(|(changed, _)| *changed == variable)?.1
    }
}

#[derive(Debug, Default)]
pub struct Log {
    pub(super) code: Vec<CodeLine>,
    pub(super) variables: Vec<Variable>,
    pub(super) values: Vec<Value>,
    pub(super) moments: Vec<Moment>,
    /// The length of all its lines.
    pub(super) bytes: usize,
}

impl Log {
    /// Takes in a line. The user's code may have forged it, so what does not fit is left out.
    pub(super) fn hear(&mut self, line: &str) {
        self.bytes += line.len();
        match line.split_once(' ').unwrap_or_default() {
            ("file", json) => {
                let (file, lines): (String, Vec<String>) = serde_json::from_str(json).unwrap_or_default();
                self.code.extend((1..).zip(lines).map(|(number, text)| CodeLine {
                    file: clipped(&file, LONGEST),
                    number,
                    text: clipped(&text.trim_end().replace('\t', "    "), LONGEST),
                }));
            }
            ("variable", json) => {
                let (scope, name): (String, String) = serde_json::from_str(json).unwrap_or_default();
                self.variables.push(Variable { scope, name: clipped(&name, LONGEST) });
            }
            ("value", json) => {
                let (shown, json, has_shared_rows): (String, String, bool) =
                    serde_json::from_str(json).unwrap_or_default();
                let shown = clipped(&shown, LONGEST);
                self.values.push(Value { shown, has_shared_rows, json, data: OnceCell::new() });
            }
            ("at", json) => {
                let moment = serde_json::from_str(json).ok().filter(|moment| self.fits(moment));
                self.moments.extend(moment);
            }
            _ => {}
        }
    }

    fn fits(&self, moment: &Moment) -> bool {
        let is_known = |&(variable, value): &(usize, Option<usize>)| {
            variable < self.variables.len() && value.is_none_or(|value| value < self.values.len())
        };
        moment.line.max(moment.next) < self.code.len() && moment.changes.iter().all(is_known)
    }

    pub(super) fn index_of(&self, variable: &Variable) -> Option<usize> {
        self.variables.iter().position(|known| known == variable)
    }

    /// The names of the first few variables that hold something other than one number, and change.
    pub(super) fn changing_collections(&self) -> Vec<String> {
        let changes =
            |index: usize| self.history(index).filter(|(_, it)| !it.data().is_number()).nth(2).is_some();
        let mut names: Vec<String> = Vec::new();
        for (index, Variable { name, .. }) in self.variables.iter().enumerate() {
            if names.len() < 8 && !names.contains(name) && changes(index) {
                names.push(name.clone());
            }
        }
        names
    }

    /// Each moment at which `variable` gets a value, with that value.
    pub(super) fn history(&self, variable: usize) -> impl Iterator<Item = (&Moment, &Value)> {
        self.moments.iter().filter_map(move |moment| Some((moment, &self.values[moment.given_to(variable)?])))
    }
}

/// The value of each variable at some point of a [`Log`].
#[derive(Clone, Debug)]
pub(super) struct Memory<'a> {
    log: &'a Log,
    values: Vec<Option<usize>>,
    /// The number of moments that have passed.
    passed: usize,
}

impl<'a> Memory<'a> {
    pub(super) fn new(log: &'a Log) -> Self {
        Self { log, values: vec![None; log.variables.len()], passed: 0 }
    }

    /// Goes on until this many moments have passed. It never goes back.
    pub(super) fn advance(&mut self, passed: usize) {
        for moment in self.log.moments.get(self.passed..passed).unwrap_or_default() {
            moment.changes.iter().for_each(|&(variable, value)| self.values[variable] = value);
        }
        self.passed = self.passed.max(passed);
    }

    /// Goes on to where the line of this `moment` has done its work. A call has not yet hidden its caller's
    /// variables.
    pub(super) fn advance_to_line_of(&mut self, moment: usize) {
        self.advance(moment + usize::from(self.log.moments[moment].cause != Cause::Call));
    }

    /// The function that is running.
    pub(super) fn scope(&self) -> &'a str {
        self.passed.checked_sub(1).map_or("", |last| &self.log.moments[last].scope)
    }

    pub(super) fn get(&self, variable: usize) -> Option<&'a Value> {
        Some(&self.log.values[self.values[variable]?])
    }
}
