//! The board that a grid or a FEN shows.

use queens_sys::text::counted;

use super::only_queen;
use crate::fen;
use crate::grid::{Grid, NUMBER, ONE, QUEEN, is_blocked, is_free};
use crate::text::{Fault, Place};

/// Of two faults of one board, the one to report. An empty row is one only if nothing else is wrong.
fn gather(rows: impl Iterator<Item = Result<u32, Fault>>, columns: &mut Vec<u32>) -> Result<(), Fault> {
    let mut empty_row = Ok(());
    columns.clear();
    for row in rows {
        match row {
            Ok(column) => columns.push(column),
            Err(fault @ Fault::Partial(_)) => empty_row = empty_row.and(Err(fault)),
            Err(fault) => return Err(fault),
        }
    }
    empty_row
}

/// Any symbols will do. The queen is `Q` or a chess queen, else a number, else the rarest symbol.
pub(super) fn grid(grid: Grid, columns: &mut Vec<u32>) -> Result<(), Fault> {
    let size = grid.size();
    columns.clear();
    columns.extend((0..size).map_while(|row| grid.queen_among_dots(row)));
    if columns.len() == size as usize {
        return Ok(());
    }
    let mut counts = [0u32; 256];
    (0..size).flat_map(|row| grid.cells(row)).for_each(|(_, cell)| counts[usize::from(cell)] += 1);
    let count = |cell: u8| counts[usize::from(cell)];
    let queens: [u8; 2] = if count(QUEEN) > 0 {
        [QUEEN; 2]
    } else if count(ONE) + count(NUMBER) > 0 {
        [ONE, NUMBER]
    } else {
        // One symbol on every square is no queen.
        let marks = (0..=255).filter(|&cell| !is_free(cell) && count(cell) > 0);
        let rarest = marks.min_by_key(|&cell| count(cell).abs_diff(size));
        [rarest.filter(|&cell| size == 1 || u64::from(count(cell)) < u64::from(size).pow(2)).unwrap_or(QUEEN);
            2]
    };
    let is_frame = |row: u32| grid.cells(row).all(|(_, cell)| !is_free(cell) && !queens.contains(&cell));
    if size > 5 && is_frame(0) && is_frame(size - 1) {
        return Err(Fault::Unreadable(grid.place(0).error("this grid seems to have a frame: remove it")));
    }
    let row = |row: u32| {
        let mut found = [None; 2];
        for (column, cell) in grid.cells(row) {
            if queens.contains(&cell) {
                found[usize::from(found[0].is_some())].get_or_insert(column);
            // A free square has a usual symbol, or one that is more common than the queens.
            } else if !is_free(cell) && !is_blocked(cell) && count(cell) <= size.max(2) - u32::from(size == 4)
            {
                let (place, text) = grid.unknown(row, cell).unwrap_or((grid.place(row), "`1`"));
                let advice = "write Q for a queen and . for a free square";
                return Err(Fault::Unreadable(place.error(format!("unknown cell {text}: {advice}"))));
            }
        }
        only_queen(row as usize, found, grid.place(row))
    };
    gather((0..size).map(row), columns)
}

pub(super) fn fen(word: &str, place: Place, columns: &mut Vec<u32>) -> Result<(), Fault> {
    let size = word.split('/').count();
    let rows = fen::ranks(word, place).enumerate().map(|(row, rank)| {
        let fen::Rank { place, width, queens } = rank.map_err(Fault::Unreadable)?;
        if width != size as u64 {
            let message = format!("row {row} has {}, not {size}", counted(width as usize, "square"));
            return Err(Fault::Misshapen(place.error(message)));
        }
        only_queen(row, [0, 1].map(|index| queens.get(index).copied()), place)
    });
    gather(rows, columns)
}
