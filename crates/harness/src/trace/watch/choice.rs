//! Finds where a program keeps its queens.
//!
//! Every variable is read through every lens that might fit. Nearly all of them soon meet a value that is no board.
//! Of the rest, one is believed only if it shows a search, and one that agrees with the program's answer.

use std::cmp::Reverse;
use std::collections::HashSet;

use queens_core::{Problem, Square};
use queens_oracle::known_count;

use super::lens::{Form, Lens, members};
use super::log::{Cause, Log, Moment, Variable};
use super::walk::{Break, Walk};
use crate::trace::attacks::{attacker, columns_of, is_peaceful};

/// The values of a variable that are looked at to see which forms it may have.
const SAMPLE: usize = 200;
/// Fewer different boards than this could be chance.
const FEWEST_BOARDS: usize = 3;

/// What is known of the run that a log is of.
pub(super) struct Evidence<'a> {
    pub(super) log: &'a Log,
    pub(super) n: u32,
    pub(super) has_ended: bool,
    /// Whether it crashed, or its answer is wrong.
    pub(super) is_wrong: bool,
    /// Whether its answer is known to be right, or is not known at all.
    pub(super) is_trusted: bool,
    /// Whether one solution is all that it has to find.
    pub(super) wants_one: bool,
    /// The first board of its answer.
    pub(super) first_board: Option<Vec<u32>>,
}

/// What a walk comes to.
#[derive(Debug, Default)]
pub(super) struct Survey {
    /// The different boards that it reaches with no queen under attack.
    boards: usize,
    solutions: Vec<Vec<Square>>,
    pub(super) most_queens: usize,
    /// Whether it never goes on from a queen that is attacked.
    is_clean: bool,
    has_dead_end: bool,
    /// Whether it leaves a board from which it could have gone on. A lens that hides a queen makes it seem so.
    gives_up_early: bool,
    /// Whether each queen goes into the first row that has none, and the same of columns.
    is_in_order: [bool; 2],
    /// Whether it uses row 0, and column 0. If not, it may count from 1.
    starts_at_zero: [bool; 2],
    /// Whether one line places a queen, and then in a deeper call the next. The first may be placed by another.
    pub(super) is_recursive: bool,
    /// Whether it puts a queen down first and tests it then, so that an attacked one is only being tried.
    pub(super) tests_after_placing: bool,
}

impl Survey {
    pub(super) fn of(walk: &Walk, log: &Log, n: u32) -> Self {
        let mut survey = Self { is_clean: true, is_in_order: [true; 2], ..Self::default() };
        let mut boards: HashSet<Vec<Square>> = HashSet::new();
        let mut first_moments: [Option<&Moment>; 3] = [None; 3];
        let (mut turned_down, mut accepted): (usize, usize) = (0, 0);
        walk.each_placement(|index, before| {
            let square = walk.moves[index].square;
            let queens = [before, &[square]].concat();
            let (is_full, is_brief) = (queens.len() == n as usize, walk.is_brief(index));
            if let Some(first) = first_moments.get_mut(before.len()) {
                first.get_or_insert(&log.moments[walk.moves[index].moment]);
            }
            survey.starts_at_zero[0] |= square.row() == 0;
            survey.starts_at_zero[1] |= square.column() == 0;
            survey.is_in_order[0] &= square.row() as usize == before.len();
            survey.is_in_order[1] &= square.column() as usize == before.len();
            survey.most_queens = survey.most_queens.max(queens.len());
            survey.gives_up_early |= is_brief && is_peaceful(&queens) && has_way_on(&queens, n);
            survey.has_dead_end |= is_brief && !is_full;
            // With the wrong level, stale queens would seem to be tried.
            survey.is_clean &= is_peaceful(if walk.lens.level.is_some() { &queens } else { before });
            if !is_peaceful(&queens) {
                // A search that had accepted this queen would have gone on from it.
                let count = if is_brief { &mut turned_down } else { &mut accepted };
                *count += usize::from(is_peaceful(before) && has_way_on(&queens, n));
            } else if boards.insert(queens.clone()) && is_full {
                survey.solutions.push(queens);
            }
        });
        let is_recursive = first_moments.windows(2).any(|pair| {
            pair[0]
                .zip(pair[1])
                .is_some_and(|(a, b)| a.line == b.line && a.depth_of_line() < b.depth_of_line())
        });
        // A faulty test may accept about half of what it should turn down.
        let can_show_tests = walk.lens.form.has_rows() && walk.lens.level.is_none();
        let tests_after_placing = can_show_tests && 2 * turned_down > accepted;
        Self { boards: boards.len(), is_recursive, tests_after_placing, ..survey }
    }
}

/// Whether a search that has filled the first rows, or the first columns, has a safe square in the next.
fn has_way_on(queens: &[Square], n: u32) -> bool {
    let next = queens.len() as u32;
    let is_open = |line: fn(Square) -> u32, square: &dyn Fn(u32) -> Square| {
        (0..).zip(queens).all(|(index, &queen)| line(queen) == index)
            && (0..n).any(|at| attacker(queens, square(at)).is_none())
    };
    next < n
        && (is_open(Square::row, &|at| Square::new(next, at))
            || is_open(Square::column, &|at| Square::new(at, next)))
}

/// Whether `name` is what the user would call `variable`. A field goes by its last part too.
pub(super) fn is_called(variable: &Variable, name: &str) -> bool {
    variable.name == name || variable.name.strip_suffix(name).is_some_and(|owner| owner.ends_with('.'))
}

impl Evidence<'_> {
    /// The best walk that can be believed. If the user gives a `name`, the best one of that variable is believed.
    pub(super) fn choose(&self, name: Option<&str>) -> Option<Walk> {
        let believed = self.best(name, false).or_else(|| name.and_then(|_| self.best(name, true)));
        let (walk, survey) = believed?;
        let transposed = |queens: &Vec<Square>| {
            columns_of(&Vec::from_iter(queens.iter().map(|queen| Square::new(queen.column(), queen.row()))))
        };
        let first = survey.solutions.first().filter(|_| !matches!(walk.lens.form, Form::Grid(_)));
        let is_transposed = first
            .zip(self.first_board.as_ref())
            .is_some_and(|(seen, given)| columns_of(seen) != *given && transposed(seen) == *given);
        Some(if is_transposed {
            self.walk(Lens { is_transposed, ..walk.lens }, name.is_some()).0
        } else {
            walk
        })
    }

    fn best(&self, name: Option<&str>, is_lenient: bool) -> Option<(Walk, Survey)> {
        let variables = self.log.variables.iter().enumerate();
        let wanted = variables.filter(|(_, variable)| name.is_none_or(|name| is_called(variable, name)));
        let levels = self.levels();
        let walks = wanted.flat_map(|(index, _)| self.lenses(index, &levels)).map(|lens| {
            let (walk, survey) = self.walk(lens, is_lenient);
            let may_lack_last =
                survey.most_queens + 1 == self.n as usize && survey.is_clean && self.is_trusted;
            let lens = may_lack_last.then(|| Lens { lacks_last_queen: true, ..walk.lens.clone() });
            // It must have passed over a last queen, and not merely have been stopped short of one.
            let passes_over = |(_, it): &(Walk, Survey)| it.solutions.len() > usize::from(!self.has_ended);
            lens.map(|lens| self.walk(lens, is_lenient)).filter(passes_over).unwrap_or((walk, survey))
        });
        // Of equals, these keep the first.
        if is_lenient {
            let merit = |walk: &Walk, it: &Survey| {
                (!it.solutions.is_empty(), walk.lens.level.is_none(), it.most_queens, it.boards)
            };
            return walks
                .filter(|(walk, _)| !walk.moves.is_empty())
                .min_by_key(|(walk, it)| Reverse(merit(walk, it)));
        }
        let believed = walks.filter(|(walk, survey)| self.believes(walk, survey));
        believed.min_by_key(|(walk, survey)| Reverse(self.merit(walk, survey)))
    }

    fn walk(&self, lens: Lens, is_lenient: bool) -> (Walk, Survey) {
        let mut walk = Walk::new(lens, self.n, is_lenient);
        walk.catch_up(self.log);
        let survey = Survey::of(&walk, self.log, self.n);
        (walk, survey)
    }

    /// The variables that could be the row that the search is at: those that stay near the board's range.
    fn levels(&self) -> Vec<&Variable> {
        let is_level = |index: usize| {
            let numbers: Option<Vec<i64>> =
                self.log.history(index).map(|(_, it)| it.data().as_i64()).collect();
            let is_near = |number: &i64| (-1..=i64::from(self.n) + 1).contains(number);
            numbers.is_some_and(|all| all.len() > 2 && all.iter().all(is_near))
        };
        self.log
            .variables
            .iter()
            .enumerate()
            .filter(|(index, _)| is_level(*index))
            .map(|(_, it)| it)
            .collect()
    }

    /// The lenses that might fit the variable with this `index`.
    fn lenses(&self, index: usize, levels: &[&Variable]) -> Vec<Lens> {
        let values = Vec::from_iter(self.log.history(index).map(|(_, value)| value.data()).take(SAMPLE));
        if values.len() < 2 && self.n > 1 {
            return Vec::new();
        }
        // A grid is left stale only if its rows are replaced whole, as strings are.
        let has_cells = values.iter().any(|value| value[0].as_array().is_some_and(|row| row.len() > 3));
        let lengths = Vec::from_iter(values.iter().filter_map(|value| members(value)).map(Vec::len));
        let keeps_length =
            lengths.windows(2).all(|pair| pair[0] == pair[1]) || lengths.last() == lengths.iter().max();
        let variable = &self.log.variables[index];
        let mut all: Vec<Lens> = Vec::new();
        for form in Form::all_for(values.iter().copied(), self.n) {
            let may_be_stale = keeps_length
                && form.has_rows()
                && !has_cells
                && !values.iter().any(|value| value.is_number());
            let offsets = |level: &&Variable| [0, -1, 1].map(|offset| Some(((*level).clone(), offset)));
            for level in [None].into_iter().chain(levels.iter().filter(|_| may_be_stale).flat_map(offsets)) {
                all.extend(form.bases().iter().map(|&base| Lens {
                    variable: variable.clone(),
                    form: form.clone(),
                    base,
                    level: level.clone(),
                    is_transposed: false,
                    lacks_last_queen: false,
                }));
            }
        }
        all
    }

    fn believes(&self, walk: &Walk, survey: &Survey) -> bool {
        // What only draws each solution, or collects them, has neither.
        let is_search = survey.has_dead_end || survey.is_recursive;
        let found = survey.solutions.len() as u128;
        let wanted = if self.wants_one || !self.has_ended {
            1
        } else {
            known_count(&Problem::new(self.n)).unwrap_or(1)
        };
        if !self.is_wrong && found > 0 {
            // The other half of the solutions may be mirror images. A search that tests only whole boards has nothing
            // but its solutions to show for itself.
            let is_blind = walk.is_a_stack && survey.is_recursive && found >= wanted && self.has_ended;
            let has_enough = found >= wanted || 2 * found >= wanted && found > 1;
            return is_search && (survey.is_clean && has_enough || is_blind);
        }
        let is_whole = walk.broken_by != Some(Break::Lost);
        if !self.is_wrong {
            let is_long = survey.boards >= 2 * self.n as usize && survey.starts_at_zero == [true; 2];
            let is_plausible = walk.lens.is_unmistakable() || survey.is_in_order[0] && !survey.gives_up_early;
            return !self.has_ended
                && is_whole
                && is_long
                && is_plausible
                && survey.is_clean
                && survey.has_dead_end;
        }
        // With its answer no help, it must look like a search: a queen to a call, or one line after another.
        let has_boards = survey.boards >= FEWEST_BOARDS;
        let is_orderly = walk.is_a_stack && survey.is_in_order.contains(&true);
        let is_plausible = match walk.lens.form {
            _ if walk.lens.is_unmistakable() && survey.is_recursive => true,
            Form::Grid(_) if walk.lens.is_unmistakable() => is_orderly && has_boards,
            Form::Columns if walk.lens.level.is_none() && survey.is_recursive => is_orderly,
            _ => is_orderly && has_boards && survey.most_queens > 1 && !self.may_be_a_counter(walk),
        };
        walk.shared_rows.is_some() || is_whole && is_search && is_plausible
    }

    /// The bits of any counter come and go as queens do. A mask gains its bits in calls, and loses them on return.
    fn may_be_a_counter(&self, walk: &Walk) -> bool {
        let variable = self.log.index_of(&walk.lens.variable);
        let is_number =
            variable.is_some_and(|it| self.log.history(it).any(|(_, value)| value.data().is_number()));
        let is_like_a_mask = walk.moves.iter().all(|step| {
            self.log.moments[step.moment].cause == if step.is_placement { Cause::Call } else { Cause::Return }
        });
        is_number && !is_like_a_mask
    }

    /// More is better. A wrong program is best shown by what it makes its boards from, faults and all.
    fn merit(&self, walk: &Walk, survey: &Survey) -> impl Ord + use<> {
        let Lens { form, level, lacks_last_queen, .. } = &walk.lens;
        let is_unmistakable = walk.lens.is_unmistakable();
        let is_plain = form.has_rows() && level.is_none();
        let first = if self.is_wrong {
            [
                walk.shared_rows.is_some(),
                is_unmistakable && !survey.is_clean,
                is_unmistakable,
                form.has_rows(),
            ]
        } else {
            [survey.is_clean, is_plain && !lacks_last_queen, !lacks_last_queen, true]
        };
        // A helper that only places queens has the same board, but sees late that they are taken back.
        let first_removal =
            walk.moves.iter().find(|step| !step.is_placement).map_or(usize::MAX, |step| step.moment);
        let placements = walk.moves.iter().filter(|step| step.is_placement).count();
        (first, survey.boards, is_plain, is_unmistakable, Reverse(placements), Reverse(first_removal))
    }
}
