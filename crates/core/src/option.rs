//! The options of a strategy: numbers that a name such as `climb:sideways=100` sets.

use std::sync::Arc;

use crate::Context;
use crate::error::one_line;

/// Past this, an `f64` skips whole numbers.
const LARGEST_WHOLE: f64 = (1_u64 << 53) as f64;

/// The options that a name has set.
pub(crate) type Values = Arc<[(&'static str, f64)]>;

/// A number that users can set after a strategy's name, wherever the name is taken.
///
/// [Declare](crate::Capabilities::with_options) it, and read its [`value`](Self::value) in each call.
///
/// ```
/// use queens_core::{Capabilities, Context, Error, Outcome, Problem, Registry, Solver, SolverOption, Visitor};
///
/// const DEPTH: SolverOption = SolverOption::whole("depth", 2, "Rows to look ahead").within(1.0, 8.0);
///
/// struct Mine;
///
/// impl Solver for Mine {
///     fn name(&self) -> &str {
///         "mine"
///     }
///
///     fn capabilities(&self) -> Capabilities {
///         Capabilities::new().with_options(&[DEPTH])
///     }
///
///     fn solve(&self, _: &Problem, context: &Context, _: &mut Visitor) -> Result<Outcome, Error> {
///         Err(Error::Unsupported(format!("the depth is {}", DEPTH.value(context))))
///     }
/// }
///
/// let mut registry = Registry::new();
/// registry.add(Mine)?;
/// let error = registry.get("mine:depth=5")?.count(&Problem::new(8), &Context::new()).unwrap_err();
/// assert_eq!(error.to_string(), "the depth is 5");
/// assert!(registry.get("mine:depth=9").is_err());
/// # Ok::<(), queens_core::RegistryError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SolverOption {
    name: &'static str,
    default: f64,
    meaning: &'static str,
    is_whole: bool,
    least: f64,
    most: f64,
}

/// `within` refuses what is not a number, so every option equals itself.
impl Eq for SolverOption {}

impl SolverOption {
    /// An option that takes a whole number from 0 up. `meaning` is one line for `queens strategies`.
    pub const fn whole(name: &'static str, default: u32, meaning: &'static str) -> Self {
        Self { is_whole: true, ..Self::real(name, default as f64, meaning).within(0.0, LARGEST_WHOLE) }
    }

    /// An option that takes any finite number.
    pub const fn real(name: &'static str, default: f64, meaning: &'static str) -> Self {
        Self { name, default, meaning, is_whole: false, least: 0.0, most: 0.0 }.within(f64::MIN, f64::MAX)
    }

    /// Takes only values from `least` to `most`.
    ///
    /// # Panics
    ///
    /// If the default is not among them. In a `const`, that is a compile error.
    #[must_use]
    pub const fn within(self, least: f64, most: f64) -> Self {
        assert!(least <= self.default && self.default <= most, "an option must take its default");
        Self { least, most, ..self }
    }

    /// What stands before the `=`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it sets, in one line.
    pub fn meaning(&self) -> &'static str {
        self.meaning
    }

    /// Its value in the call that has this `context`: what the user gave, or else the default.
    pub fn value(&self, context: &Context) -> f64 {
        context.options().iter().find(|(name, _)| *name == self.name).map_or(self.default, |set| set.1)
    }

    fn parse(&self, text: &str) -> Result<f64, String> {
        let Self { name, least, most, is_whole, .. } = *self;
        let fits = |value: &f64| (least..=most).contains(value) && (!is_whole || value.fract() == 0.0);
        text.replace('_', "").parse().ok().filter(fits).ok_or_else(|| {
            let kind = if is_whole { "a whole number" } else { "a number" };
            let from = if least > f64::MIN { format!(" from {least}") } else { String::new() };
            let to = if most < LARGEST_WHOLE { format!(" to {most}") } else { String::new() };
            format!("{name} takes {kind}{from}{to}, not `{}`", one_line(text))
        })
    }
}

/// Reads `text`, such as `sideways=100:restarts=20`, as values of the `declared` options.
pub(crate) fn parse(text: &str, declared: &[SolverOption]) -> Result<Values, String> {
    let mut values: Vec<(&'static str, f64)> = Vec::new();
    for part in text.split(':') {
        let (name, value) = part.split_once('=').unwrap_or((part, ""));
        let Some(option) = declared.iter().find(|option| option.name.eq_ignore_ascii_case(name.trim()))
        else {
            let known: Vec<String> =
                declared.iter().map(|it| format!("{}={}", it.name, it.default)).collect();
            return Err(match known[..] {
                [] => "this strategy has no options".to_owned(),
                _ => {
                    format!("there is no option `{}`; the defaults are {}", one_line(name), known.join(", "))
                }
            });
        };
        if value.trim().is_empty() {
            return Err(format!("give {0} a value, as in {0}={1}", option.name, option.default));
        } else if values.iter().any(|(name, _)| *name == option.name) {
            return Err(format!("{} is given twice", option.name));
        }
        values.push((option.name, option.parse(value.trim())?));
    }
    Ok(values.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    const DECLARED: [SolverOption; 2] =
        [SolverOption::whole("moves", 10, ""), SolverOption::real("share", 0.5, "").within(0.0, 1.0)];

    #[test]
    fn values_are_read_as_people_type_them() {
        assert_eq!(*parse("share=.25: Moves = 1_000", &DECLARED).unwrap(), [("share", 0.25), ("moves", 1e3)]);
        assert_eq!(*parse("moves=1e6", &DECLARED).unwrap(), [("moves", 1e6)]);
    }

    #[test]
    fn a_mistake_is_named() {
        for (text, message) in [
            ("move=1", "there is no option `move`; the defaults are moves=10, share=0.5"),
            ("moves", "give moves a value, as in moves=10"),
            ("moves=1:moves=2", "moves is given twice"),
            ("moves=1.5", "moves takes a whole number from 0, not `1.5`"),
            ("moves=-1", "moves takes a whole number from 0, not `-1`"),
            ("share=2", "share takes a number from 0 to 1, not `2`"),
            ("share=nan", "share takes a number from 0 to 1, not `nan`"),
        ] {
            assert_eq!(parse(text, &DECLARED).unwrap_err(), message);
        }
        assert_eq!(parse("moves=1", &[]).unwrap_err(), "this strategy has no options");
    }
}
