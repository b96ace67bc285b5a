//! One colour of a unit.

use queens_core::{Context, Error};
use queens_vector::{Isa, enter};

use crate::board::{Lattice, Lattices, Lines};
use crate::counters::Counts;
use crate::kernel::Player;
use crate::lists::Lists;
use crate::script::Script;
use crate::units::Unit;

pub(crate) const WHITE: usize = 0;
pub(crate) const BLACK: usize = 1;

/// A colour has two lattices. The one in the leading columns is *listed*, and the other is *scripted*.
/// White lists the leaders and scripts the followers, and black does the opposite.
#[derive(Debug)]
pub(crate) struct Side<'a> {
    board: &'a Lattices,
    colour: usize,
    /// For each set of rows that is listed.
    lists: Vec<Lists>,
    script: Script,
}

impl<'a> Side<'a> {
    pub(crate) fn new(board: &'a Lattices, colour: usize) -> Self {
        Self { board, colour, lists: Vec::new(), script: Script::default() }
    }

    /// The lines of this colour in `class`, if `white` are the white ones.
    fn own(&self, class: usize, white: Lines) -> Lines {
        if self.colour == WHITE { white } else { white ^ self.board.classes[class].all() }
    }

    /// The lattice of this colour in a class of columns.
    fn lattice(&self, class: usize) -> &'a Lattice {
        &self.board.lattices[class ^ self.colour][class]
    }

    /// The sets of rows that `unit` has on that lattice.
    fn rows(&self, unit: &Unit, class: usize) -> Vec<Lines> {
        let class = class ^ self.colour;
        [&unit.leaders, &unit.followers][class].iter().map(|&set| self.own(class, set)).collect()
    }

    /// Gets ready for `unit`.
    #[inline(always)]
    pub(crate) fn start<I: Isa>(&mut self, isa: I, unit: &Unit) {
        let (rows, lattice) = (self.rows(unit, 0), self.lattice(0));
        self.lists.resize_with(rows.len().max(self.lists.len()), Lists::default);
        for (lists, rows) in self.lists.iter_mut().zip(rows) {
            enter!(isa, lists.prepare(isa, lattice, rows));
        }
    }

    /// Gets ready for some of the unit's cells. Returns what their script leaves of `bytes`, if it fits.
    #[inline(always)]
    pub(crate) fn script(
        &mut self,
        unit: &Unit,
        cells: &[Lines],
        bytes: usize,
        context: &Context,
    ) -> Option<usize> {
        let columns: Vec<Lines> = cells.iter().map(|&cell| self.own(1, cell)).collect();
        self.script.write(self.lattice(1), &self.rows(unit, 1), &columns, bytes, context)
    }

    /// Counts the placements of this colour for the listed row set with this `number`. `counts` gets one
    /// for each scripted row set, each cell and each byte of a vector, which stands for one of `tags`.
    ///
    /// Lists are taken a few at a time if together they are longer than `longest`.
    #[inline(always)]
    #[expect(clippy::too_many_arguments, reason = "they have nothing else in common")]
    pub(crate) fn count<I: Isa>(
        &mut self,
        isa: I,
        player: &mut Player,
        number: usize,
        tags: &[Lines],
        longest: usize,
        counts: &mut Counts,
        context: &Context,
    ) -> Result<(), Error> {
        counts.reset::<I>(self.script.counters());
        let mut done: usize = 0;
        while done < tags.len() {
            let rest = tags[done..].iter().map(|&tag| self.own(0, tag));
            done += player.slabs[0].load(isa, &self.lists[number], self.lattice(0), done, rest, longest);
            enter!(isa, player.play(isa, &self.script, counts, context))?;
        }
        Ok(())
    }
}
