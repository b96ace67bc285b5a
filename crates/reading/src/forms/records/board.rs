//! The board that some records show.

use queens_formats::ChessSquare;

use super::Records;
use crate::forms::tokens::NO_QUEEN;
use crate::forms::{Defect, Kind, ON_THE_BASE, Unit};

impl Records {
    /// The board whose records have these `values`. A square has two: its rank and its file.
    pub(super) fn board(&self, values: Vec<i32>, size: usize) -> Result<Vec<u32>, Defect> {
        let base = i32::from(self.base);
        let is_on_board = |index: i32| (index as usize) < size;
        let is_list = self.width() == 1;
        if is_list && values.iter().all(|value| is_on_board(value.wrapping_sub(base))) {
            return Ok(values.into_iter().map(|value| (value - base) as u32).collect());
        }
        let records = || values.chunks_exact(self.width());
        let first_row = records().map(|record| record[self.row]).min().unwrap_or(0).clamp(0, 1);
        let square = |(record, index): (&[i32], i32)| match self.unit {
            Unit::Square => {
                let square = ChessSquare { rank: 0, column: record[1] as u32 }.without_piece(size as u32);
                (size as i32 - record[0], square.column as i32)
            }
            _ if is_list => (index, record[0].saturating_sub(base)),
            _ => (record[self.row].saturating_sub(first_row), record[self.column].saturating_sub(base)),
        };
        // Where columns count from 1, programs also mark an empty row with 0.
        let placed =
            || records().zip(0..).map(square).filter(|(_, column)| !(NO_QUEEN - base..0).contains(column));
        let mut columns: Vec<u32> = vec![u32::MAX; size];
        let (mut strays, mut first_stray, mut crowded) = (0, None, None);
        for (row, column) in placed() {
            if !is_on_board(row) || !is_on_board(column) {
                strays += 1;
                first_stray.get_or_insert((row, column));
            } else if std::mem::replace(&mut columns[row as usize], column as u32) != u32::MAX {
                crowded.get_or_insert(row);
            }
        }
        if let Some((row, column)) = first_stray {
            let why = match self.unit {
                Unit::Square => {
                    let square = ChessSquare { column: column as u32, rank: (size as i32 - row) as u32 };
                    format!("{square} is off the {size}×{size} board")
                }
                _ if is_on_board(row) => self.off_board(column.saturating_add(base), size),
                _ => format!("row {} is off the {size}×{size} board", row.saturating_add(first_row)),
            };
            Err(Defect { strays, ..Defect::new(Kind::Malformed, why, size - strays) })
        } else if let Some(row) = crowded {
            let crowd = placed().filter(|&(other, _)| other == row).count();
            Err(Defect::shared_row(row as usize, crowd, size - crowd))
        } else if let Some(row) = columns.iter().position(|&column| column == u32::MAX) {
            let mut defect = Defect::empty_row(row, placed().count());
            if base == 1 && records().any(|record| record[self.column] == 0) {
                defect.why += &format!(", or {}", self.off_board(0, size));
            }
            Err(defect)
        } else {
            Ok(columns)
        }
    }

    fn off_board(&self, column: i32, size: usize) -> String {
        let (first, last) = (self.base, size - 1 + usize::from(self.base));
        format!("column {column} is off the board: columns run from {first} to {last} here{ON_THE_BASE}")
    }
}
