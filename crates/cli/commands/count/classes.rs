//! What `--classes` prints.

use std::fmt;

use queens_core::internal::Classes;
use serde::{Serialize, Serializer};

pub(super) struct Breakdown(pub(super) Classes);

impl Breakdown {
    /// Its fields in JSON and CSV.
    pub(super) const COLUMNS: &[&str] = &["unique", "no_symmetry", "half_turn", "quarter_turn"];
}

impl Serialize for Breakdown {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Classes { no_symmetry, half_turn, quarter_turn, .. } = self.0;
        let counts = [self.0.unique(), no_symmetry, half_turn, quarter_turn];
        serializer.collect_map(Self::COLUMNS.iter().zip(counts.map(|count| count.to_string())))
    }
}

impl fmt::Display for Breakdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Classes { total, no_symmetry, half_turn, quarter_turn } = self.0;
        writeln!(f, "{total} in all, {} unique", self.0.unique())?;
        writeln!(f, "  no symmetry   {no_symmetry}")?;
        writeln!(f, "  half turn     {half_turn}")?;
        write!(f, "  quarter turn  {quarter_turn}")
    }
}
