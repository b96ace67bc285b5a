//! Kattis's "Holey N-Queens": `n m`, then m lines `row column` from 0, repeated up to `0 0`.

use queens_core::internal::counted;
use queens_core::{Problem, Square};

use super::line::{Line, lines};
use super::{Instances, after_the_end, problem_at, size_at, square_at};
use crate::limits::MAX_INSTANCES;
use crate::text::ReadError;

pub(super) fn read(text: &str) -> Instances {
    let is_preamble = |line: &Line| line.text.contains(char::is_alphabetic);
    let mut lines = lines(text).filter(|line| !line.is_void()).skip_while(is_preamble);
    let mut instances = Instances::new();
    while let Some(header) = lines.next().filter(|_| instances.len() <= MAX_INSTANCES) {
        match header.numbers("`n m`, a size and a number of holes") {
            Ok([0, 0]) => {
                instances.extend(after_the_end(lines));
                break;
            }
            Ok([n, m]) => {
                let mut holes = lines.by_ref().take(usize::try_from(m).unwrap_or(usize::MAX));
                instances.push(instance(header, [n, m], &mut holes));
                // After a mistake, the next instance still starts m lines down.
                holes.for_each(drop);
            }
            Err(error) => {
                instances.push(Err(error));
                break;
            }
        }
    }
    instances
}

fn instance<'a>(
    header: Line,
    [n, m]: [u64; 2],
    holes: impl Iterator<Item = Line<'a>>,
) -> Result<Problem, ReadError> {
    let size = size_at(header.place(), n)?;
    let square = |line: Line| square_at(line.place(), line.numbers("a hole's row and column")?, 0, size);
    let blocked: Vec<Square> = holes.map(square).collect::<Result<_, _>>()?;
    if (blocked.len() as u64) < m {
        let found = counted(blocked.len(), "hole");
        return Err(header
            .place()
            .error(format!("the file ends after {found}, of the {m} that this line announces")));
    }
    problem_at(header.place(), size, Vec::new(), blocked, Vec::new())
}
