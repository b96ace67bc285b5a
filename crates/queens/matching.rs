//! Gives each row a column of its own, or shows that this cannot be done.
//!
//! By Hall's theorem it can, unless some k rows have open squares in only k − 1 columns. The rows take columns
//! one by one. One that finds all of its own taken asks their holders to move, who ask others in turn. If none of
//! them can, they are such a set. Squares are looked at when they are needed, and never stored.

/// How many squares are looked at before the question is left to the search. It is enough for any 128 rows, and
/// for most boards of many thousands.
const PROBES: usize = 1 << 22;

/// Some rows, and all the columns in which they have open squares, which are one too few. Both are sorted.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Crowd {
    pub(crate) rows: Vec<u32>,
    pub(crate) columns: Vec<u32>,
}

/// A row that has been asked to move.
struct Asked {
    /// Its place among those that hold a column.
    holder: usize,
    /// The place, among those asked, of the row that wants its column.
    by: usize,
}

/// A crowd among these `rows` and as many `columns`, if one is found in time.
pub(crate) fn crowd(rows: &[u32], columns: &[u32], is_open: impl Fn(u32, u32) -> bool) -> Option<Crowd> {
    let mut probes = PROBES;
    // The rows so far hold the columns in the same places. The other columns are vacant.
    let mut columns = columns.to_vec();
    for newcomer in 0..rows.len() {
        let mut asked = vec![Asked { holder: newcomer, by: 0 }];
        let mut unasked: Option<Vec<usize>> = None;
        let mut turn = 0;
        let vacant = loop {
            let Some(&Asked { holder, .. }) = asked.get(turn) else {
                let mut rows: Vec<u32> = asked.iter().map(|one| rows[one.holder]).collect();
                let mut columns: Vec<u32> = asked[1..].iter().map(|one| columns[one.holder]).collect();
                rows.sort_unstable();
                columns.sort_unstable();
                return Some(Crowd { rows, columns });
            };
            if let Some(steps) = columns[newcomer..].iter().position(|&column| is_open(rows[holder], column))
            {
                probes = probes.checked_sub(steps)?;
                break newcomer + steps;
            }
            let unasked = unasked.get_or_insert_with(|| (0..newcomer).collect());
            probes = probes.checked_sub(rows.len() - newcomer + unasked.len())?;
            let wanted = unasked.extract_if(.., |other| is_open(rows[holder], columns[*other]));
            asked.extend(wanted.map(|holder| Asked { holder, by: turn }));
            turn += 1;
        };
        // The vacant column goes to the last row asked, and each hands its own to the row that asked it.
        columns.swap(newcomer, vacant);
        while turn > 0 {
            columns.swap(newcomer, asked[turn].holder);
            turn = asked[turn].by;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        /// Each number has a bit for each open square of its row.
        #[test]
        fn a_crowd_is_found_exactly_when_there_is_one(open in prop::array::uniform7((0..128u32, 0..128u32))) {
            let open = open.map(|(some, others)| some & others);
            let reached = |rows: &[u32]| rows.iter().fold(0, |all, &row| all | open[row as usize]);
            let lines: Vec<u32> = (0..7).collect();
            let members = |set: u32| -> Vec<u32> { (0..7).filter(|line| set >> line & 1 == 1).collect() };
            let is_crowded = (0..128u32).any(|set| reached(&members(set)).count_ones() < set.count_ones());

            let found = crowd(&lines, &lines, |row, column| open[row as usize] >> column & 1 == 1);
            prop_assert_eq!(found.is_some(), is_crowded);
            if let Some(Crowd { rows, columns }) = found {
                prop_assert_eq!(rows.len(), columns.len() + 1);
                prop_assert_eq!(members(reached(&rows)), columns);
            }
        }
    }
}
