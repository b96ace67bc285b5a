//! The charts with a bar for each contender.

use queens_harness::bench::CellSummary;
use queens_harness::bench::statistics::Ratio;

use crate::Sheet;
use crate::chart::{Bar, Chart, bars, factor_bars};
use crate::units::{LEAST_MEMORY, added_memory, factor};

impl Sheet<'_> {
    pub(super) fn bar(&self, contender: usize, length: f64, value: String) -> Bar {
        Bar { name: self.results.label(contender), style: self.styles[contender], length, error: None, value }
    }

    /// A `ratio` on a log scale.
    pub(super) fn ratio_bar(&self, contender: usize, ratio: Ratio, value: String) -> Bar {
        let error = ratio.interval.map(|(low, high)| (low.ln(), high.ln()));
        Bar { error, ..self.bar(contender, ratio.value.ln(), value) }
    }

    pub(super) fn speedup(&self, rows: &[&CellSummary]) -> Option<Chart> {
        let [_, .., slowest] = rows else { return None };
        let all = rows.iter().filter_map(|row| {
            let ratio = self.summary.ratio(slowest, row)?;
            let interval = ratio.interval.filter(|_| row.cell.contender != slowest.cell.contender);
            Some(self.ratio_bar(row.cell.contender, Ratio { interval, ..ratio }, factor(ratio.value)))
        });
        let subtitle = format!("times as fast as {}", slowest.label);
        factor_bars(&format!("Speed-up on {}", slowest.board.title()), &subtitle, all)
    }

    /// There is none if nobody added enough to be measured. Results may have only the whole process.
    pub(super) fn memory(&self, rows: &[&CellSummary]) -> Option<Chart> {
        let knows_added = rows.iter().any(|row| row.cell.added_memory().is_some());
        let bytes = |row: &CellSummary| {
            if knows_added { row.cell.added_memory() } else { row.cell.peak_memory_bytes }
        };
        rows.iter().find(|row| bytes(row) >= Some(LEAST_MEMORY))?;
        let all = rows.iter().filter_map(|row| {
            bytes(row).map(|bytes| self.bar(row.cell.contender, bytes as f64, added_memory(bytes)))
        });
        let subtitle =
            if knows_added { "what the solver added" } else { "the whole process, queens included" };
        bars(&format!("Memory on {}", rows.first()?.board.title()), subtitle, all)
    }
}
