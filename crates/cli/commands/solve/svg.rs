//! Solutions as one SVG picture: a board, or a sheet of them that fits on a page.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use anyhow::ensure;
use queens_core::{Problem, Solution, Square};
use queens_report::picture::{
    DARK, INK, LARGEST_DRAWN, LIGHT, NAMESPACES, SHEET, arrangement, crossed_out, define_shapes, is_dark,
    place,
};
use queens_sys::text::counted;

const MAX_BOARDS: usize = 1000;

const SQUARE_PIXELS: f64 = 48.0;
const PIXELS_PER_MILLIMETRE: f64 = 96.0 / 25.4;

/// The boards so far. Nothing is written until the last, since their number decides the layout.
pub(super) struct Picture {
    problem: Arc<Problem>,
    boards: Vec<Solution>,
}

impl Picture {
    pub(super) fn new(problem: &Arc<Problem>) -> anyhow::Result<Self> {
        let n = problem.size();
        ensure!(
            n <= LARGEST_DRAWN,
            "svg draws boards up to n = {LARGEST_DRAWN}, not {n}; use --format columns"
        );
        Ok(Self { problem: Arc::clone(problem), boards: Vec::new() })
    }

    pub(super) fn add(&mut self, columns: &[u32]) -> anyhow::Result<()> {
        ensure!(
            self.boards.len() < MAX_BOARDS,
            "a picture holds up to {MAX_BOARDS} boards and there are more; add --limit or --any"
        );
        self.boards.push(columns.into());
        Ok(())
    }

    /// The unit of length is one square. With no solution, the picture is the problem itself.
    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        let (n, count) = (self.problem.size(), self.boards.len());
        let shown = count.max(1);
        let (across, _) = arrangement(shown, SHEET.0, SHEET.1);
        let gap = n.div_ceil(8).max(1) as usize;
        let pitch = n as usize + gap;
        let length = |boards: usize| (boards * pitch - gap).max(1) as f64;
        let (width, height) = (length(across), length(shown.div_ceil(across)));
        let scale = SQUARE_PIXELS.min(PIXELS_PER_MILLIMETRE * (SHEET.0 / width).min(SHEET.1 / height));

        writeln!(
            out,
            r#"<svg {NAMESPACES} role="img" viewBox="0 0 {width} {height}" width="{:.0}" height="{:.0}">"#,
            (width * scale).floor(),
            (height * scale).floor()
        )?;
        // The picture does not know whether the search went on to the end.
        let what = if count == 0 { "the board to fill".to_owned() } else { counted(count, "solution") };
        writeln!(out, "<title>{}: {what}</title>", self.problem)?;
        self.define_board(&mut out)?;
        for index in 0..shown {
            let (x, y) = (index % across * pitch, index / across * pitch);
            writeln!(out, r##"<g transform="translate({x} {y})" fill="{INK}"><use xlink:href="#board"/>"##)?;
            let columns = self.boards.get(index).map_or(&[][..], Solution::columns);
            let queens = (0..).zip(columns).map(|(row, &column)| Square::new(row, column));
            place(
                &mut out,
                "queen",
                queens.filter(|queen| self.problem.queens().binary_search(queen).is_err()),
            )?;
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</svg>")?;
        out.flush()
    }

    /// Defines what every board of the sheet shares: its squares, its crosses, and its fixed queens in white.
    fn define_board(&self, out: &mut dyn Write) -> io::Result<()> {
        let n = self.problem.size();
        let (corner, beside) = if is_dark(Square::new(0, 0), n) { (DARK, LIGHT) } else { (LIGHT, DARK) };
        writeln!(
            out,
            r#"<defs>
<pattern id="squares" width="2" height="2" patternUnits="userSpaceOnUse">
<rect width="2" height="2" fill="{beside}"/><path d="M0 0h1v2h1v-1h-2z" fill="{corner}"/>
</pattern>"#
        )?;
        define_shapes(out)?;
        writeln!(out, r#"<g id="board" fill="white"><rect width="{n}" height="{n}" fill="url(#squares)"/>"#)?;
        place(out, "cross", crossed_out(&self.problem))?;
        place(out, "queen", self.problem.queens().iter().copied())?;
        writeln!(out, "</g>\n</defs>")
    }
}
