//! What every picture of a board has in common, on a page, in SVG or on a terminal.

use std::io::{self, Write};

use queens_core::{Problem, Square};
use queens_harness::draw::is_crossed_out;

/// A queen, as an SVG path within the unit square. A path looks the same whatever fonts are installed.
pub const QUEEN_OUTLINE: &str = "M.28 .7L.14 .3L.32 .5L.33 .19L.44 .47L.5 .13L.56 .47L.67 .19L.68 .5L.86 .3L.72 .7zM.26 .77h.48v.08h-.48z";

/// The colour of queens and crosses.
pub const INK: &str = "#1c1917";

/// The colour of a light square.
pub const LIGHT: &str = "#f0d9b5";
/// The colour of a dark square.
pub const DARK: &str = "#b58863";

/// Past this size, a square is smaller than a pixel.
pub const LARGEST_DRAWN: u32 = 1000;

/// The width and the height of a sheet, in millimetres. It fits within the margins of both A4 and US Letter.
pub const SHEET: (f64, f64) = (190.0, 255.0);

/// How many square `boards` go across an area of this `width` and `height` so that they are largest, and their pitch.
pub fn arrangement(boards: usize, width: f64, height: f64) -> (usize, f64) {
    let pitch = |across: usize| (width / across as f64).min(height / boards.div_ceil(across) as f64);
    let across = (1..=boards).rev().max_by(|&a, &b| pitch(a).total_cmp(&pitch(b))).unwrap_or(1);
    (across, pitch(across))
}

/// The namespaces of a picture. Inkscape 1.2 follows a link only in its older form, `xlink:href`.
pub const NAMESPACES: &str =
    r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;

/// Writes the SVG shapes `queen` and `cross`, which belong in `<defs>`.
pub fn define_shapes(out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        r#"<path id="queen" d="{QUEEN_OUTLINE}" stroke="{INK}" stroke-width=".04" stroke-linejoin="round"/>
<path id="cross" d="M.3 .3l.4 .4m0-.4l-.4 .4" stroke="{INK}" stroke-width=".06"/>"#
    )
}

/// Draws one of [those shapes](define_shapes) on each of the `squares`.
pub fn place(out: &mut dyn Write, shape: &str, mut squares: impl Iterator<Item = Square>) -> io::Result<()> {
    squares.try_for_each(|at| {
        writeln!(out, r##"<use xlink:href="#{shape}" x="{}" y="{}"/>"##, at.column(), at.row())
    })
}

/// Whether `square` is dark on a board of `size` rows. As in chess, the bottom left one is.
pub fn is_dark(square: Square, size: u32) -> bool {
    (size - square.row() + square.column()) % 2 == 1
}

/// Every square that [is crossed out](is_crossed_out), in reading order.
pub fn crossed_out(problem: &Problem) -> impl Iterator<Item = Square> {
    let has_none = problem.blocked().is_empty() && problem.excluded_diagonals().is_empty();
    squares(if has_none { 0 } else { problem.size() }).filter(|&square| is_crossed_out(problem, square))
}

/// Every square of a board, in reading order.
pub fn squares(size: u32) -> impl Iterator<Item = Square> {
    (0..size).flat_map(move |row| (0..size).map(move |column| Square::new(row, column)))
}
