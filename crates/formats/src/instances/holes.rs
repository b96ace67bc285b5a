//! Kattis's "Holey N-Queens": `n m`, then m lines `row column` from 0, repeated up to `0 0`.

use std::iter;

use queens_core::Square;
use queens_sys::text::counted;

use super::line::{Line, lines};
use super::{Instance, after_the_end, problem_at, size_at, square_at, titles};

pub(super) fn read(text: &str) -> impl Iterator<Item = Instance> {
    let is_preamble = |line: &Line| {
        line.text.contains(char::is_alphabetic) || line.text.matches(['-', '/', '.']).count() > 1
    };
    let filled = lines(text).filter(|line| !line.is_void());
    let mut preamble = Some(filled.clone().take_while(is_preamble));
    let mut rest = Some(filled.skip_while(is_preamble));
    iter::from_fn(move || {
        let mut lines = rest.take()?;
        let header = lines.next()?;
        match header.numbers("`n m`, a size and a number of holes") {
            Ok([0, 0]) => after_the_end(lines),
            Ok([n, m]) => {
                let mut holes = rest.insert(lines).take(usize::try_from(m).unwrap_or(usize::MAX));
                let read = instance(header, [n, m], &mut holes);
                // After a mistake, the next instance still starts m lines down.
                holes.for_each(drop);
                let mut above = preamble.take().into_iter().flatten();
                Some(read.and_then(|problem| {
                    above.try_for_each(|line| titles::check(line, &problem)).map(|()| problem)
                }))
            }
            Err(error) => Some(Err(error)),
        }
    })
}

fn instance<'a>(header: Line, [n, m]: [u64; 2], holes: impl Iterator<Item = Line<'a>>) -> Instance {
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
