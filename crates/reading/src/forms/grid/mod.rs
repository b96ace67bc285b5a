//! Boards that are drawn, with a cell for each square. [`queens_formats::grid`] finds their rows.

mod suggest;

use queens_formats::grid::symbol::{self, QUEEN};
use queens_formats::grid::{Block, Row, Spacing, Style, line_at};
use queens_formats::text::{has_word, is_separator, quoted};

pub(super) use self::suggest::{has_plain_queen, has_usual_queen, lone_queen, plain, sizes, suggest};
use super::found::{Defect, Found, Kind, board_of_rows};

pub(super) fn scan(style: &Style, text: &str, at: usize, size: usize) -> Vec<Found> {
    let block = style.block(text, at, size);
    let rows = &block.rows[..];
    let is_proper = |row: &Row| row.fits(size) && block.marks(row).len() == 1;
    let has_queen = |row: &Row| text[row.span.clone()].chars().any(|it| symbol::of_character(it) == QUEEN);
    let starts_line = |index: usize| {
        text.get(rows[index - 1].span.end..rows[index].span.start).is_some_and(|gap| gap.contains('\n'))
    };
    // A rule, a number or the labels of the columns may look like a row above the first.
    let lead = rows.iter().take(size).take_while(|row| !is_proper(row) && !has_queen(row)).count();
    if (1..size).contains(&lead)
        && rows.get(lead..lead + size).is_some_and(|grid| grid.iter().all(is_proper))
        && starts_line(lead)
    {
        return Vec::new();
    }
    let is_grid = |&(index, grid): &(usize, &[Row])| {
        let may_be_lead = index > 0 && !is_proper(&grid[0]) && starts_line(index * size);
        let may_be_alone = |row: &Row| has_queen(row) && !has_word(line_at(text, row.span.end).0);
        let is_telling =
            |row: &Row| row.fits(size) && !row.is_uniform() && (grid.len() > 1 || may_be_alone(row));
        let is_whole = grid.len() == size && grid.iter().all(|row| row.fits(size));
        !may_be_lead && (is_whole || grid.iter().any(is_telling))
    };
    let grids = rows.chunks(size).enumerate().take_while(is_grid);
    grids.map_while(|(_, grid)| board(style, &block, grid, text, size)).collect()
}

fn board(style: &Style, block: &Block, rows: &[Row], text: &str, size: usize) -> Option<Found> {
    let span = rows[0].span.start..rows[rows.len() - 1].span.end;
    if let Some(at) = rows.iter().find_map(|row| row.unknown) {
        let known = rows.iter().filter(|row| row.fits(size) && block.marks(row).len() == 1).count();
        let cell = style.spacing.symbol_at(&text[at..]);
        let why = format!("unknown cell {}: write Q for a queen and . for a free square", quoted(cell));
        return Some(Found { board: Err(Defect::new(Kind::Illegible, why, known)), span, at });
    }
    let drawn = rows.iter().map(|row| (row.width, block.marks(row).iter().map(|mark| mark.column)));
    let mut board = board_of_rows(drawn, size);
    if let (Spacing::Placed { .. }, Ok(columns)) = (style.spacing, &mut board) {
        let scale = block.scale(rows);
        columns.iter_mut().for_each(|column| *column = scale(*column));
        let lines: Vec<&str> = rows.iter().map(|row| &text[row.span.clone()]).collect();
        if size > 1 && !has_no_cells(style, &lines, columns) {
            return None;
        } else if columns.iter().any(|&column| column as usize >= size) {
            let why = "the cells of the board are not evenly spaced".to_owned();
            board = Err((Defect::new(Kind::Illegible, why, 0), 0));
        }
    }
    let at = rows[board.as_ref().err().map_or(0, |&(_, row)| row)].span.start;
    Some(Found { board: board.map_err(|(defect, _)| defect), span, at })
}

/// Whether only their positions could show the `columns` of the queens in these `rows`. Where every cell is
/// spelled out, positions would hide a row that is ragged or too wide.
fn has_no_cells(style: &Style, rows: &[&str], columns: &[u32]) -> bool {
    let size = rows.len();
    let is_queen = |sign: &char| style.symbols.is_queen(symbol::of_character(*sign));
    let signs = |row: &str| -> Vec<char> {
        row.chars().filter(|it| !it.is_whitespace() && !('1'..='9').contains(it) || is_queen(it)).collect()
    };
    let others = |row: &str| {
        let mut others: Vec<char> = signs(row).into_iter().filter(|sign| !is_queen(sign)).collect();
        others.sort_unstable();
        others
    };
    // Rows are measured from their ends because a prompt may lengthen the first.
    let length = |row: &&str| row.chars().count();
    let is_aligned = style.spacing != Spacing::Placed { from_end: true }
        || rows[1..]
            .iter()
            .all(|row| length(row) == length(&rows[size - 1]) && length(row) <= length(&rows[0]));
    let has_blanks =
        |(row, &column): (&&str, &u32)| signs(row).iter().position(is_queen) < Some(column as usize);
    let stops_at_queen = |row: &&str| signs(row).last().is_some_and(is_queen);
    // Each row may be drawn with the same ornaments, if those are more than too many cells.
    let ornaments = others(rows[0]);
    let cells: Vec<&char> = ornaments.iter().filter(|sign| !is_separator(**sign)).collect();
    let is_too_wide = match cells[..] {
        [] => ornaments.len() > size + 1 && ornaments.first() == ornaments.last(),
        _ => cells.len() >= size && cells.first() == cells.last(),
    };
    let is_ornate = !is_too_wide
        && columns.contains(&(size as u32 - 1))
        && rows.iter().all(|row| others(row) == ornaments);
    is_aligned && (rows.iter().zip(columns).any(has_blanks) || rows.iter().all(stops_at_queen) || is_ornate)
}
