//! The charts with a bar for each contender.

use queens_harness::bench::CellSummary;
use queens_harness::bench::statistics::Ratio;

use crate::Sheet;
use crate::chart::{Bar, Chart, bars};
use crate::units::{LEAST_MEMORY, added_memory, factor};

impl Sheet<'_> {
    fn bar<'a>(&self, row: &'a CellSummary, length: f64, value: String) -> Bar<'a> {
        Bar { name: &row.label, style: self.styles[row.cell.contender], length, error: None, value }
    }

    /// A `ratio` on a log scale.
    pub(super) fn ratio_bar<'a>(&self, row: &'a CellSummary, ratio: Ratio, value: String) -> Bar<'a> {
        let error = ratio.interval.map(|(low, high)| (low.ln(), high.ln()));
        Bar { error, ..self.bar(row, ratio.value.ln(), value) }
    }

    pub(super) fn speedup(&self, rows: &[&CellSummary]) -> Option<Chart> {
        let [_, .., slowest] = rows else { return None };
        let all = rows.iter().filter_map(|row| {
            let ratio = self.summary.ratio(slowest, row)?;
            let interval = ratio.interval.filter(|_| row.cell.contender != slowest.cell.contender);
            Some(self.ratio_bar(row, Ratio { interval, ..ratio }, factor(ratio.value)))
        });
        let subtitle = format!("times as fast as {}, log scale", slowest.label);
        bars(&format!("Speed-up on {}", slowest.board.title()), &subtitle, all)
    }

    /// There is none if nobody added enough to be measured. Results may have only the whole process.
    pub(super) fn memory(&self, rows: &[&CellSummary]) -> Option<Chart> {
        let knows_added = rows.iter().any(|row| row.cell.added_memory().is_some());
        let bytes = |row: &CellSummary| {
            if knows_added { row.cell.added_memory() } else { row.cell.peak_memory_bytes }
        };
        rows.iter().find(|row| bytes(row) >= Some(LEAST_MEMORY))?;
        let all = rows
            .iter()
            .filter_map(|row| bytes(row).map(|bytes| self.bar(row, bytes as f64, added_memory(bytes))));
        let subtitle =
            if knows_added { "what the solver added" } else { "the whole process, queens included" };
        bars(&format!("Memory on {}", rows.first()?.board.title()), subtitle, all)
    }
}
