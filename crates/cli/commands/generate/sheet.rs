//! Instances as one page of SVG, to print and to fill in with a pencil.

use std::io::{self, Write};

use anyhow::ensure;
use queens::Family;
use queens_core::{Problem, Square};
use queens_report::picture::{crossed_out, define_shapes, is_dark, place, squares};

pub(super) const MOST_BOARDS: usize = 100;
/// Past this, a square is too small for a pencil even on a page of its own.
const LARGEST_SIZE: u32 = 64;

/// In millimetres. This fits within the margins of both A4 and US Letter.
const WIDTH: f64 = 190.0;
const HEIGHT: f64 = 255.0;
const HEADING: f64 = 20.0;

pub(super) fn admit(n: u32) -> anyhow::Result<()> {
    ensure!(n <= LARGEST_SIZE, "a sheet shows boards up to n = {LARGEST_SIZE}, not {n}; use --format json");
    Ok(())
}

pub(super) fn write(family: Family, seed: u64, boards: &[Problem], out: &mut dyn Write) -> io::Result<()> {
    let pitch = |across: usize| {
        (WIDTH / across as f64).min((HEIGHT - HEADING) / boards.len().div_ceil(across) as f64)
    };
    let across = (1..=boards.len()).rev().max_by(|&a, &b| pitch(a).total_cmp(&pitch(b))).unwrap_or(1);
    let (pitch, side) = (pitch(across), 0.84 * pitch(across));
    let promise = if family == Family::Puzzle { "There is exactly one way." } else { "There may be no way." };
    let crosses = if family.keeps_squares() { " Crosses stay empty." } else { "" };
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}mm" height="{HEIGHT}mm" font-family="sans-serif">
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
    for (index, problem) in boards.iter().enumerate() {
        let x = margin + (index % across) as f64 * pitch;
        let y = HEADING + (index / across) as f64 * pitch + 0.13 * pitch;
        let (n, letters) = (problem.size(), (0.07 * pitch).min(5.0));
        writeln!(
            out,
            r#"<text x="{x:.2}" y="{:.2}" font-size="{letters:.2}">{}</text>"#,
            y - 0.4 * letters,
            index + 1
        )?;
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
