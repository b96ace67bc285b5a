//! One board as SVG. It has no style sheet and no names, so any number of them can stand in any page.

use askama::Template;
use queens_core::{Problem, Square};

use crate::picture::{DARK, INK, LARGEST_DRAWN, LIGHT, QUEEN_OUTLINE, crossed_out};
use crate::verdicts::marked;

const SQUARE_PIXELS: u32 = 36;
const LEAST_PIXELS: u32 = 144;
const MOST_PIXELS: u32 = 480;

#[derive(Template)]
#[template(path = "board.svg")]
struct Drawing {
    n: u32,
    pixels: u32,
    label: String,
    at_fault: Vec<Square>,
    crossed_out: Vec<Square>,
    /// Each with whether it is fixed.
    queens: Vec<(Square, bool)>,
}

/// The board with queens in these `columns`, unless it is empty or too large to see. Fixed queens are white, and
/// any squares at fault are red.
pub fn board_svg(problem: &Problem, columns: &[u32]) -> Option<String> {
    let n = Some(problem.size()).filter(|n| (1..=LARGEST_DRAWN).contains(n))?;
    let queens = (0..).zip(columns).map(|(row, &column)| Square::new(row, column));
    let drawing = Drawing {
        n,
        pixels: (n * SQUARE_PIXELS).clamp(LEAST_PIXELS, MOST_PIXELS),
        label: format!("Queens in the columns {columns:?}"),
        at_fault: marked(problem, columns),
        crossed_out: crossed_out(problem).collect(),
        queens: queens.map(|at| (at, problem.queens().binary_search(&at).is_ok())).collect(),
    };
    Some(drawing.to_string())
}
