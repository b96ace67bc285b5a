//! Rewrites what clingo, XCSP3 solvers, Savile Row, Conjure, MiniZinc and R print as plain lists and pairs.
//!
//! ```text
//! row(1) row(2) queen(1,2) queen(2,4)                       queen(1,2) queen(2,4)
//! v <list> q[] </list> <values> 1 3 0 2 </values>           [[1 3 0 2]]
//! letting q be [2, 4, 1, 3; int(1..4)]                      letting q be [2, 4, 1, 3]
//! {"type": "solution", "output": {"dzn": "q = [2,4,1,3];"}} [q = [2,4,1,3];]
//! ```

use std::borrow::Cow;

use queens_formats::text::{WRAP, has_word, quoted};
use regex::Captures;
use serde_json::Value;

use crate::pattern;

/// The longest line that is parsed as JSON, which takes many times its length in memory.
const LONGEST_JSON: usize = 1 << 20;
/// The longest instantiation, before and after its repeats are written out.
const LONGEST_INSTANTIATION: usize = 256 << 20;

/// Whether `line` is a solver's remark, whose numbers are no board.
pub(crate) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    ["%", "$ ", "c "].iter().any(|mark| line.starts_with(mark)) && has_word(line)
        || line.starts_with("{\"type\"")
}

#[derive(Default)]
pub(super) struct Dialects {
    /// The text of an XCSP3 instantiation that has begun, and the values of the one before.
    instantiation: Option<String>,
    last_values: String,
    has_verdict: bool,
    is_clingo: bool,
    /// Whether the next line is an answer set.
    is_answer_due: bool,
    /// In Essence, the variable that holds the boards, and whether another one is being given.
    variable: Option<String>,
    is_auxiliary: bool,
    /// The index with which the next line would go on with a vector in R.
    next_index: Option<usize>,
}

impl Dialects {
    pub(super) fn is_inside_instantiation(&self) -> bool {
        self.instantiation.is_some()
    }

    /// Whether no line so far bears on those that follow.
    pub(super) fn is_idle(&self) -> bool {
        !self.is_clingo && !self.is_auxiliary && self.next_index.is_none() && self.last_values.is_empty()
    }

    /// `line` has no line end, and `above` is the text so far.
    pub(super) fn rewrite<'a>(&mut self, line: &'a str, above: &mut String) -> Result<Cow<'a, str>, String> {
        if let Some(line) = self.vector(line, above) {
            return Ok(line.into());
        } else if self.is_idle()
            && self.instantiation.is_none()
            && !line.bytes().fold(false, |any, byte| any | matches!(byte, b'a'..=b'z' | b'$' | b'{'))
        {
            return Ok(line.into());
        }
        self.has_verdict |= line.starts_with("s SATISFIABLE");
        self.is_clingo |= line.starts_with("clingo version");
        let is_answer =
            std::mem::replace(&mut self.is_answer_due, self.is_clingo && line.starts_with("Answer: "));
        Ok(if is_answer && !line.contains('(') {
            "[[]]".into()
        } else if is_comment(line) && !line.starts_with('{') {
            line.into()
        } else if line.starts_with("$ ") && !line.contains('Q') {
            // Conjure shows a solution again behind `$`.
            "$".into()
        } else if self.instantiation.is_some()
            || ["instantiation", "<list>", "<values>"].iter().any(|tag| line.contains(tag))
        {
            self.xcsp(line)?.into()
        } else if let Some(name) = self.auxiliary(line) {
            name.into()
        } else {
            json(line).map_or_else(|| without_types(line), Cow::Owned)
        })
    }

    /// R wraps a long vector, and starts each line with the index of its first value, as `[26]`. This joins such
    /// a `line` to the one `above`.
    fn vector(&mut self, line: &str, above: &mut String) -> Option<String> {
        let expected = self.next_index.take();
        let (index, values) = line.trim_start().strip_prefix('[')?.split_once(']')?;
        let index: usize = index.parse().ok().filter(|&index| index == 1 || Some(index) == expected)?;
        self.next_index = Some(index + values.split_whitespace().count()).filter(|&next| next > 2);
        (index > 1 && above.ends_with('\n')).then(|| {
            above.pop();
            above.push(WRAP);
            format!("{values:>0$}", line.len())
        })
    }

    /// What is left of `line`, if it is part of a `letting` of something other than the board.
    fn auxiliary<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        if !line.contains("letting ") {
            self.is_auxiliary &=
                line.trim_start().starts_with(|first: char| !first.is_alphabetic()) || line.starts_with(' ');
            return self.is_auxiliary.then_some("");
        }
        let found = pattern!(r"^.*\bletting (\w+)( be \d+\s*$)?").captures(line)?;
        if found.get(2).is_none() {
            self.is_auxiliary = *self.variable.get_or_insert_with(|| found[1].to_owned()) != found[1];
        }
        found.get(1).filter(|_| self.is_auxiliary).map(|name| &line[..name.end()])
    }

    fn xcsp(&mut self, line: &str) -> Result<String, String> {
        let mut rest = &line[pattern!(r"^\s*(v\b)?").find(line).map_or(0, |mark| mark.end())..];
        let mut text = String::new();
        while !rest.is_empty() {
            if self.instantiation.is_none() {
                let start = pattern!("<(instantiation|list>|values>)")
                    .find(rest)
                    .map_or(rest.len(), |tag| tag.start());
                text += &rest[..start].replace("</instantiation>", "");
                rest = &rest[start..];
                if rest.is_empty() {
                    break;
                }
            }
            let (inside, after) =
                rest.split_once("</values>").map_or((rest, None), |(inside, after)| (inside, Some(after)));
            let mut held = self.instantiation.take().unwrap_or_default() + inside + " ";
            let Some(after) = after else {
                held.truncate(if held.len() > LONGEST_INSTANTIATION { 0 } else { held.len() });
                self.instantiation = Some(held);
                break;
            };
            let values = values(&held)?;
            // After its verdict, a solver shows its last solution again.
            if !std::mem::take(&mut self.has_verdict) || values != self.last_values {
                text += &format!("[[{values}]]");
            }
            (self.last_values, rest) = (values, after);
        }
        Ok(text)
    }
}

/// The values of the first array of an instantiation. `0x3` stands for `0 0 0`, and `*` for any value.
fn values(instantiation: &str) -> Result<String, String> {
    let (head, values) =
        instantiation.split_once("<values>").ok_or("`</values>` has no `<values>` before it")?;
    let list = head.split_once("<list>").and_then(|(_, list)| list.split('<').next()).unwrap_or("");
    let array = |variable: &str| {
        variable.split(|it: char| it == '[' || it.is_ascii_digit()).next().map(str::to_owned)
    };
    let variables = list.split_whitespace();
    let first = variables.clone().next().and_then(array);
    let ours = variables.clone().take_while(|&variable| array(variable) == first);
    let indices = |variable: &str| -> Vec<u64> {
        variable.split(|it: char| !it.is_ascii_digit()).filter_map(|index| index.parse().ok()).collect()
    };
    let has_others = ours.clone().count() < variables.count();
    if !ours.clone().map(indices).is_sorted_by(|one, next| one < next) {
        return Err("the variables of this instantiation are not in the order of the rows".to_owned());
    } else if has_others && ours.clone().any(|variable| variable.contains("[]") || variable.contains("..")) {
        return Err(
            "this instantiation has several arrays, and does not say where the first one ends".to_owned()
        );
    }
    let mut wanted = if has_others { ours.count() } else { usize::MAX };
    // Enough for the zeros of a grid of a few thousand rows, from a text that is no shorter.
    let mut room = values.len().saturating_mul(1000).min(1 << 24);
    let mut text = String::new();
    for word in values.split_whitespace() {
        let (value, times) = word.split_once('x').unwrap_or((word, "1"));
        let times =
            times.parse::<usize>().ok().filter(|&times| times <= 1 || (times <= room && value.len() < 3));
        let times = times.ok_or_else(|| format!("{} is not a value of a board", quoted(word)))?.min(wanted);
        (0..times).for_each(|_| text.extend([if value == "*" { "-1" } else { value }, " "]));
        room -= times.saturating_sub(1);
        wanted -= times;
    }
    Ok(text)
}

/// A solution in MiniZinc's `--json-stream`, or a matrix that Conjure writes as objects within an object.
fn json(line: &str) -> Option<String> {
    let is_object = line.starts_with("{\"") && line.trim_end().ends_with('}') && line.len() <= LONGEST_JSON;
    let mut value: Value = is_object.then(|| serde_json::from_str(line).ok())??;
    if value["type"] == "solution" {
        let output =
            ["json", "dzn", "default", "raw"].iter().find_map(|&section| value["output"].get(section))?;
        let text = output.as_str().map_or_else(|| output.to_string(), str::to_owned);
        // Brackets keep its lines apart on the one that it has.
        return Some(text.lines().map(|line| format!("[{line}] ")).collect());
    }
    let matrix = value.as_object_mut().filter(|object| object.len() == 1)?.values_mut().next()?;
    let rows: Option<Vec<Value>> =
        by_index(matrix)?.iter_mut().map(|row| by_index(row).map(Value::Array)).collect();
    Some(Value::Array(rows?).to_string())
}

/// The values of an object whose keys are numbers in a row.
fn by_index(object: &mut Value) -> Option<Vec<Value>> {
    let object = object.as_object_mut()?;
    let first = usize::from(!object.contains_key("0"));
    (first..first + object.len()).map(|index| object.remove(&index.to_string())).collect()
}

/// `line` without the ranges that end Essence's matrices, the types that NumPy and Rust print around numbers,
/// and the atoms of an answer set that place no queen.
fn without_types(line: &str) -> Cow<'_, str> {
    if !line.contains('(') {
        line.into()
    } else if line.contains("int(") {
        pattern!(r";?\s*\bint\([-0-9., ]*\)").replace_all(line, "")
    } else if line.contains("np.") || line.contains("Some(") {
        pattern!(r"(?:np\.\w+|Some)\(([^()]*)\)").replace_all(line, "$1")
    } else if has_other_atoms(line) {
        let keep =
            |atom: &Captures| if is_queen(&atom[2]) { format!("{} ", &atom[1]) } else { String::new() };
        pattern!(r#"((-?[A-Za-z_0-9]+)\([-0-9,]*\))[ .,"]*"#).replace_all(line, keep)
    } else {
        line.into()
    }
}

fn is_queen(name: &str) -> bool {
    matches!(name, "q" | "queen" | "queens")
}

/// Whether `line` has atoms that place queens, and others too.
fn has_other_atoms(line: &str) -> bool {
    let names = line.match_indices('(').map(|(open, _)| {
        let before =
            line[..open].trim_end_matches(|it: char| it.is_ascii_alphanumeric() || "_-".contains(it));
        &line[before.len()..open]
    });
    names.clone().any(is_queen) && names.filter(|name| !name.is_empty()).any(|name| !is_queen(name))
}
