// Speaks the plug-in protocol for a Rust file. This is a module at the end of that file, in any edition.

use std::collections::{BTreeSet, HashSet, LinkedList, VecDeque};
use std::hint::black_box;
use std::io::{self, BufRead};
use std::time::Instant;

const MARK: char = '\x1e';

/// A result in JSON. A list has the JSON of each element.
pub enum Json {
    Single(String),
    List(Vec<String>),
}

impl Json {
    fn text(self) -> String {
        match self {
            Json::Single(text) => text,
            Json::List(elements) => format!("[{}]", elements.join(",")),
        }
    }
}

pub trait Value {
    fn json(&self) -> Json;
}

macro_rules! values {
    ($this:ident => $json:expr, $([$($generics:tt)*] $kind:ty),*) => {
        $(impl<$($generics)*> Value for $kind {
            fn json(&self) -> Json {
                let $this = self;
                $json
            }
        })*
    };
}

values!(it => Json::Single(it.to_string()), [] bool, [] i8, [] i16, [] i32, [] i64, [] i128, [] isize);
values!(it => Json::Single(it.to_string()), [] u8, [] u16, [] u32, [] u64, [] u128, [] usize);
values!(it => Json::Single(quote(it)), [] char, [] str, [] String);
values!(_it => Json::Single("null".to_owned()), [] ());
values!(it => (**it).json(), [T: Value + ?Sized] &T, [T: Value + ?Sized] Box<T>);
values!(it => it.as_ref().map_or(().json(), T::json), [T: Value] Option<T>);
values!(it => it.as_ref().map_or(().json(), T::json), [T: Value, E] Result<T, E>);
values!(it => Json::List(vec![it.0.json().text(), it.1.json().text()]), [A: Value, B: Value] (A, B));
values!(
    it => Json::List(it.iter().map(|element| element.json().text()).collect()),
    [T: Value] [T], [T: Value, const N: usize] [T; N], [T: Value] Vec<T>, [T: Value] VecDeque<T>,
    [T: Value] LinkedList<T>, [T: Value] BTreeSet<T>, [T: Value] HashSet<T>
);

fn quote<T: ToString + ?Sized>(text: &T) -> String {
    let escape = |letter: char| match letter {
        '\0'..='\x1f' | '"' | '\\' => format!("\\u{:04x}", letter as u32),
        _ => letter.to_string(),
    };
    format!("\"{}\"", text.to_string().chars().map(escape).collect::<String>())
}

/// What a call returned, and its nanoseconds. A method of its own is preferred to one of a trait, so
/// `reply` is that of [`Unknown`] only for a result that is no [`Value`].
pub struct Timed<T>(T, u128);

impl<T: Value> Timed<T> {
    pub fn reply(&self) -> (Json, u128) {
        (self.0.json(), self.1)
    }
}

pub trait Unknown {
    fn reply(&self) -> (Json, u128);
}

impl<T> Unknown for Timed<T> {
    fn reply(&self) -> (Json, u128) {
        ("a value that is neither a number nor a list".json(), self.1)
    }
}

pub fn time<T>(call: impl FnOnce() -> T) -> Timed<T> {
    let start = Instant::now();
    let result = black_box(black_box(call)());
    Timed(result, start.elapsed().as_nanos())
}

/// A function's name, and the way to call it with n.
pub type Offer = (&'static str, fn(u32) -> (Json, u128));

pub fn serve(offers: &[Offer]) {
    let find = |place| offers.iter().find(|offer| Some(offer.0) == std::env::args().nth(place).as_deref());
    let (list, count) = (find(1), find(2));
    println!("{}queens-plugin 1", MARK);
    println!("{}tasks{}{}", MARK, list.map_or("", |_| " list"), count.map_or("", |_| " count"));
    println!("{}ready", MARK);

    let (mut line, mut n) = (String::new(), 0);
    while io::stdin().lock().read_line(&mut line).unwrap_or(0) > 0 {
        match (line.trim(), list, count) {
            ("list", Some(offer), _) => answer(offer.1(n), true),
            ("count", _, Some(offer)) => answer(offer.1(n), false),
            (size, _, _) => n = size.trim_start_matches("size ").parse().unwrap_or(n),
        }
        line.clear();
    }
}

fn answer((result, nanoseconds): (Json, u128), is_listing: bool) {
    let lines = match result {
        Json::List(ref rows) if is_listing => rows.iter().flat_map(|row| ["\x1erows ", row, "\n"]).collect(),
        other => format!("{}returned {}\n", MARK, other.text()),
    };
    println!("{0}time {1}\n{2}{0}done", MARK, nanoseconds, lines);
}
