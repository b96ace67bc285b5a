//! Stage 2: half boards, from a left and a right quarter that use complementary rows.

use std::ops::Range;

use queens_core::{Context, Error};
use queens_vector::Isa;

use crate::buffer::{Buffer, as_words};
use crate::pairs::List;
use crate::quarter::Quarter;

/// A list of half boards, yet to be built: each of `groups` of the left quarter, combined with the
/// group that is `shift` places further on, cyclically, in the right one.
#[derive(Clone, Debug)]
pub(crate) struct Halves<'a> {
    pub(crate) left: &'a Quarter,
    pub(crate) right: &'a Quarter,
    pub(crate) groups: Range<usize>,
    pub(crate) shift: usize,
    /// The halves of the groups before this one are [tied](List::tied).
    pub(crate) tied_until: usize,
    /// How many placements of the first group's shorter side are already used.
    pub(crate) used: usize,
}

impl<'a> Halves<'a> {
    /// Every group, each with the one of the same number.
    pub(crate) fn new(left: &'a Quarter, right: &'a Quarter) -> Self {
        Self { left, right, groups: 0..left.groups(), shift: 0, tied_until: 0, used: 0 }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.groups.is_empty()
    }

    /// Every bit that a half may have.
    pub(crate) fn bits(&self) -> u64 {
        self.left.bits | self.right.bits
    }

    /// Builds the next halves as a list on top of `stack`: all that are left, or about `limit` of them.
    #[inline(always)]
    pub(crate) fn build<I: Isa>(
        &mut self,
        isa: I,
        stack: &mut Buffer,
        limit: usize,
        context: &Context,
    ) -> Result<List, Error> {
        let mut list = List::after(stack.len());
        stack.reserve(list.start - stack.len())?;
        stack.set_len(list.start);
        while !self.groups.is_empty() && list.len < limit {
            context.check()?;
            let group = self.groups.start;
            let partner = group + self.shift;
            let partner = partner.checked_sub(self.right.groups()).unwrap_or(partner);
            let (left, right) = (self.left.group(group), self.right.group(partner));
            let ((few, count), many) = if left.1 < right.1 { (left, right) } else { (right, left) };
            let mut end = count;
            if (count - self.used) * many.1 > limit {
                end = self.used + (limit / many.1).max(1);
            }
            stack.append_unions(isa, &few[self.used..end], (as_words(many.0), many.1))?;
            list.len = stack.len() - list.start;
            if group < self.tied_until {
                list.tied = list.len;
            }
            (self.groups.start, self.used) = if end == count { (group + 1, 0) } else { (group, end) };
        }
        Ok(list)
    }
}
