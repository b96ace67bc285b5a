//! Instances as one page of SVG, to print and to fill in with a pencil.

use std::io::{self, Write};

use anyhow::ensure;
use queens::Family;
use queens_core::{Problem, Square};
use queens_formats::ChessSquare;
use queens_report::picture::{
    NAMESPACES, SHEET, arrangement, crossed_out, define_shapes, is_dark, place, squares,
};

pub(super) const MOST_BOARDS: usize = 100;
/// Past this, a square is too small for a pencil even on a page of its own.
const LARGEST_SIZE: u32 = 64;

/// In millimetres.
const WIDTH: f64 = SHEET.0;
const HEIGHT: f64 = SHEET.1;
const HEADING: f64 = 20.0;

pub(super) fn admit(n: u32) -> anyhow::Result<()> {
    ensure!(n <= LARGEST_SIZE, "a sheet shows boards up to n = {LARGEST_SIZE}, not {n}; use --format json");
    Ok(())
}

/// Each of the `boards` has its number.
pub(super) fn write(
    family: Family,
    seed: u64,
    boards: &[(u64, Problem)],
    out: &mut dyn Write,
) -> io::Result<()> {
    let (across, pitch) = arrangement(boards.len(), WIDTH, HEIGHT - HEADING);
    let side = 0.78 * pitch;
    let promise = if family == Family::Puzzle { "There is exactly one way." } else { "There may be no way." };
    let crosses = if family.keeps_squares() { " Crosses stay empty." } else { "" };
    writeln!(
        out,
        r#"<svg {NAMESPACES} role="img" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}mm" height="{HEIGHT}mm" font-family="sans-serif">
<title>N-queens: {0}, seed {seed}</title>
<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>
<text x="2" y="7" font-size="6" font-weight="bold">N-queens</text>
<text x="188" y="7" font-size="3" text-anchor="end">{0}, seed {seed}</text>
<text x="2" y="13" font-size="3.3">Put a queen in every row, so that no two share a column or a diagonal.</text>
<text x="2" y="17.5" font-size="3.3">{promise}{crosses}</text>
<defs>"#,
        family
    )?;
    define_shapes(out)?;
    writeln!(out, "</defs>")?;
    let margin = (WIDTH - across as f64 * pitch + pitch - side) / 2.0;
    for (index, (number, problem)) in boards.iter().enumerate() {
        let x = margin + (index % across) as f64 * pitch;
        let y = HEADING + (index / across) as f64 * pitch + 0.12 * pitch;
        let (n, letters) = (problem.size(), (0.07 * pitch).min(5.0));
        writeln!(
            out,
            r#"<text x="{x:.2}" y="{:.2}" font-size="{letters:.2}" font-weight="bold">{number}</text>"#,
            y - 0.4 * letters
        )?;
        write_coordinates(n, (x, y), side, out)?;
        let outline = |square: Square| format!("M{} {}h1v1h-1z", square.column(), square.row());
        let dark: String = squares(n).filter(|&square| is_dark(square, n)).map(outline).collect();
        writeln!(
            out,
            r##"<g transform="translate({x:.2} {y:.2}) scale({:.4})"><path d="{dark}" fill="#ddd"/>
<rect width="{n}" height="{n}" fill="none" stroke="black" stroke-width=".05"/>"##,
            side / f64::from(n)
        )?;
        place(out, "cross", crossed_out(problem))?;
        place(out, "queen", problem.queens().iter().copied())?;
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}

/// Writes the ranks to the left of a board with this top left corner and `side`, and the files below it, as in chess.
fn write_coordinates(n: u32, (x, y): (f64, f64), side: f64, out: &mut dyn Write) -> io::Result<()> {
    let square = side / f64::from(n);
    let size = (0.6 * square).min(0.06 * side).min(4.0);
    let mut text = |x: f64, y: f64, anchor: &str, text: &str| {
        writeln!(
            out,
            r#"<text x="{x:.2}" y="{y:.2}" font-size="{size:.2}" text-anchor="{anchor}">{text}</text>"#
        )
    };
    (0..n).try_for_each(|line| {
        let name = ChessSquare::of(Square::new(line, line), n).to_string();
        let (file, rank) = name.split_at(name.find(|symbol: char| symbol.is_ascii_digit()).unwrap_or(0));
        let middle = (f64::from(line) + 0.5) * square;
        text(x - 0.4 * size, y + middle + 0.35 * size, "end", rank)?;
        text(x + middle, y + side + 1.15 * size, "middle", file)
    })
}
