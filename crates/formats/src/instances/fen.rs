//! Positions as FEN, also inside the tags of a PGN file. Their queens are fixed, and the fields after a
//! board are ignored.

use queens_core::Square;
use queens_sys::text::counted;

use super::detect::holds_instance;
use super::line::lines;
use super::{Instance, problem_at, size_at, titles};
use crate::fen::{find, ranks};
use crate::text::{Cursor, Place, quoted};

pub(super) fn read(text: &str) -> impl Iterator<Item = Instance> {
    let found = lines(text).flat_map(|line| {
        let (mut cursor, mut is_done) = (Cursor { rest: line.text, place: line.place() }, false);
        let on_line = std::iter::from_fn(move || {
            let Some((before, board, after)) = find(cursor.rest) else {
                if std::mem::replace(&mut is_done, true) {
                    return None;
                } else if cursor.place.column == 1 && holds_instance(line) {
                    let message = format!(
                        "{} is no FEN: keep each format in a file of its own",
                        quoted(line.text.trim())
                    );
                    return Some(Err(line.place().error(message)));
                }
                return remainder(cursor);
            };
            let earlier = remainder(Cursor { rest: before, ..cursor });
            cursor.take(before.len());
            if earlier.is_some() {
                return earlier;
            }
            let place = cursor.place;
            cursor.take(cursor.rest.len() - after.len());
            Some(instance(place, board))
        });
        on_line.map(move |instance| (line.number..=line.number, instance))
    });
    titles::checked(text, found, remarks)
}

/// `text` with a plain word in place of each FEN.
fn remarks(mut text: &str) -> Option<String> {
    let mut remarks = String::new();
    while let Some((before, _, after)) = find(text) {
        remarks.extend([before, " fen "]);
        text = after;
    }
    Some(remarks + text).filter(|remarks| remarks != " fen ")
}

/// The position in text that has no proper FEN, if it seems to have one.
fn remainder(Cursor { rest, place }: Cursor) -> Option<Instance> {
    let text = rest.trim();
    let is_tag = text.starts_with(['[', '{']) && !text.to_ascii_lowercase().starts_with("[fen");
    let is_position = |word: &&str| {
        word.matches('/').count() > 1
            && word.contains(['Q', 'q', '8'])
            && !word.contains(['.', ':'])
            && word.split('/').all(|rank| rank.len() != 4 || rank.parse::<u16>().is_err())
    };
    // The smallest boards look like nothing else here.
    if text.eq_ignore_ascii_case("q") && place.column == 1 {
        return Some(instance(place, text));
    }
    let is_ranks = text.contains('/')
        && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'/')
        && !text.split('/').any(|rank| rank.len() == 4);
    let word = crate::text::words(text).find(is_position).filter(|_| !is_tag).or(is_ranks.then_some(text))?;
    Some(instance(place.of(word, rest), word))
}

fn instance(place: Place, board: &str) -> Instance {
    let size = size_at(place, board.split('/').count() as u64)?;
    let mut queens = Vec::new();
    for (row, rank) in (0..).zip(ranks(board, place)) {
        let rank = rank?;
        if rank.width != u64::from(size) {
            let (width, height) = (counted(rank.width as usize, "square"), counted(size as usize, "rank"));
            return Err(rank.place.error(format!("this rank has {width}, but the board has {height}")));
        }
        queens.extend(rank.queens.into_iter().map(|column| Square::new(row, column)));
    }
    problem_at(place, size, queens, Vec::new(), Vec::new())
}
