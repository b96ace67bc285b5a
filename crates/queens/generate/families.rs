//! One draw from each family of Gent, Jefferson and Nightingale, "Complexity of n-Queens Completion", JAIR
//! 2017. Constraints are added one by one, up to the number wanted or until no other fits.
//!
//! Published seeds rest on the order in which these use their random numbers, so that must not change.

use queens_core::{Diagonal, Square};

use super::random::{Deck, Random};

/// Queens, each on a random square that none before it attacks.
pub(super) fn queens(n: u32, wanted: usize, random: &mut Random) -> Vec<Square> {
    let (mut rows, mut columns): (Vec<u32>, Vec<u32>) = ((0..n).collect(), (0..n).collect());
    let (mut closed, mut queens) = (Diagonals::new(n), Vec::new());
    while queens.len() < wanted {
        let free = rows.len() as u64;
        let mut crossings = Deck::new(free * free);
        let dealt = std::iter::from_fn(|| crossings.deal(random));
        let mut places = dealt.map(|crossing| ((crossing / free) as usize, (crossing % free) as usize));
        let Some((row, column)) =
            places.find(|&(row, column)| closed.spare(Square::new(rows[row], columns[column])))
        else {
            break;
        };
        let queen = Square::new(rows.swap_remove(row), columns.swap_remove(column));
        closed.through(queen).into_iter().for_each(|diagonal| closed.add(diagonal));
        queens.push(queen);
    }
    queens
}

/// Random squares, passing over any that would leave a row or column with fewer than `keep` open ones.
pub(super) fn blocked(n: u32, wanted: usize, keep: u32, random: &mut Random) -> Vec<Square> {
    let (mut room, side) = (Room::new(n, keep), u64::from(n));
    let mut deck = Deck::new(side * side);
    let squares = std::iter::from_fn(|| deck.deal(random));
    let squares = squares.map(|square| Square::new((square / side) as u32, (square % side) as u32));
    squares.filter(|&square| room.close(&[square])).take(wanted).collect()
}

/// A random direction and then an unused diagonal of it, again and again, under the same rule.
pub(super) fn diagonals(n: u32, wanted: usize, keep: u32, random: &mut Random) -> Vec<Diagonal> {
    let (mut room, mut closed, mut excluded) = (Room::new(n, keep), Diagonals::new(n), Vec::new());
    let [mut sums, mut differences] = [(); 2].map(|()| Deck::new(2 * u64::from(n) - 1));
    while excluded.len() < wanted {
        let takes_sum = differences.is_empty() || !sums.is_empty() && random.below(2) == 0;
        let drawn = if takes_sum {
            sums.deal(random).map(Diagonal::Sum)
        } else {
            differences.deal(random).map(Diagonal::Difference)
        };
        let Some(diagonal) = drawn else { break };
        let open: Vec<Square> = closed.squares(diagonal).filter(|&square| closed.spare(square)).collect();
        if room.close(&open) {
            closed.add(diagonal);
            excluded.push(diagonal);
        }
    }
    excluded
}

/// A set of diagonals.
struct Diagonals {
    n: u32,
    sums: Vec<bool>,
    differences: Vec<bool>,
}

impl Diagonals {
    fn new(n: u32) -> Self {
        Self { n, sums: vec![false; 2 * n as usize], differences: vec![false; 2 * n as usize] }
    }

    fn through(&self, square: Square) -> [Diagonal; 2] {
        let (row, column) = (square.row(), square.column());
        [Diagonal::Sum((row + column).into()), Diagonal::Difference((row + self.n - 1 - column).into())]
    }

    fn squares(&self, diagonal: Diagonal) -> impl Iterator<Item = Square> + use<> {
        let (index, n) = (diagonal.index() as u32, self.n);
        (index.saturating_sub(n - 1)..=index.min(n - 1)).map(move |row| match diagonal {
            Diagonal::Sum(_) => Square::new(row, index - row),
            _ => Square::new(row, row + n - 1 - index),
        })
    }

    fn add(&mut self, diagonal: Diagonal) {
        let marks = if matches!(diagonal, Diagonal::Sum(_)) { &mut self.sums } else { &mut self.differences };
        marks[diagonal.index() as usize] = true;
    }

    /// Whether `square` is on none of them.
    fn spare(&self, square: Square) -> bool {
        let [sum, difference] = self.through(square).map(|diagonal| diagonal.index() as usize);
        !self.sums[sum] && !self.differences[difference]
    }
}

/// How many more squares each row and each column may lose.
struct Room {
    rows: Vec<u32>,
    columns: Vec<u32>,
}

impl Room {
    fn new(n: u32, keep: u32) -> Self {
        let spare = vec![n.saturating_sub(keep); n as usize];
        Self { rows: spare.clone(), columns: spare }
    }

    /// Closes these `squares`, of which no two share a row or a column, if there is room for all.
    fn close(&mut self, squares: &[Square]) -> bool {
        let lines = || squares.iter().map(|square| (square.row() as usize, square.column() as usize));
        let fits = lines().all(|(row, column)| self.rows[row] > 0 && self.columns[column] > 0);
        for (row, column) in lines().filter(|_| fits) {
            self.rows[row] -= 1;
            self.columns[column] -= 1;
        }
        fits
    }
}
