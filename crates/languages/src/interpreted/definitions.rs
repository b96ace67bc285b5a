//! Tells from their heads which functions a driver can call.

use regex::Regex;

use crate::pattern;

/// The head of a function or a method.
pub(super) struct Definition<'a> {
    pub(super) name: &'a str,
    /// The class whose objects it is called on, if any.
    pub(super) class: Option<&'a str>,
    /// The code between its parentheses, without `self`.
    pub(super) parameters: &'a str,
}

impl Definition<'_> {
    fn is_constructor(&self) -> bool {
        self.class.is_some_and(|class| [class, "constructor", "__init__"].contains(&self.name))
    }

    /// Whether it can be called with one argument, for a parameter that matches `integer`.
    fn takes_n(&self, integer: &Regex) -> bool {
        let parameters = outermost(self.parameters);
        let (first, rest) = parameters.split_once(',').unwrap_or((&parameters, ""));
        integer.is_match(first.trim()) && are_optional(rest)
    }
}

fn are_optional(parameters: &str) -> bool {
    let is_optional =
        |parameter: &str| pattern!(r"^$|^[*/]|^\.\.\.|\w\?|=(?:[^>]|$)").is_match(parameter.trim());
    outermost(parameters).split(',').all(is_optional)
}

/// The names of those that take n, or that take nothing and belong to a class whose constructor takes n.
/// `integer` matches a parameter that may be n.
pub(super) fn callable(definitions: &[Definition], integer: &Regex) -> Vec<String> {
    let (constructors, functions): (Vec<&Definition>, Vec<&Definition>) =
        definitions.iter().partition(|definition| definition.is_constructor());
    let mut names: Vec<String> = Vec::new();
    for function in functions {
        let gives_n =
            |constructor: &&Definition| constructor.class == function.class && constructor.takes_n(integer);
        let is_given_n = are_optional(function.parameters) && constructors.iter().any(gives_n);
        if function.takes_n(integer) || is_given_n {
            names.push(function.name.to_owned());
        }
    }
    names
}

/// `code` with spaces for all that is inside its brackets, line ends too. Every byte keeps its place.
pub(super) fn outermost(code: &str) -> String {
    let mut depth: usize = 0;
    let mut kept = String::with_capacity(code.len());
    for letter in code.chars() {
        depth = depth.saturating_sub(usize::from(")]}".contains(letter)));
        if depth == 0 {
            kept.push(letter);
        } else {
            kept.extend(std::iter::repeat_n(' ', letter.len_utf8()));
        }
        depth += usize::from("([{".contains(letter));
    }
    kept
}
