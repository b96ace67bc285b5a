//! Stage 2: half boards, from a left and a right quarter that use complementary rows.

use std::ops::Range;

use queens_core::{Context, Error};
use queens_vector::Isa;

use crate::buffer::Buffer;
use crate::quarter::Quarter;
use crate::signature::TIED;

/// A list of half boards, yet to be built: each of `groups` of the left quarter, combined with the
/// group that is `shift` places further on, cyclically, in the right one.
#[derive(Clone, Debug)]
pub(crate) struct Halves<'a> {
    pub(crate) left: &'a Quarter,
    pub(crate) right: &'a Quarter,
    pub(crate) groups: Range<usize>,
    pub(crate) shift: usize,
    /// The halves of the groups before this one are [`TIED`].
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

    /// Appends the next halves to `list`: all that are left, or about `limit` of them.
    #[inline(always)]
    pub(crate) fn append_to<I: Isa>(
        &mut self,
        isa: I,
        list: &mut Buffer,
        limit: usize,
        context: &Context,
    ) -> Result<(), Error> {
        let full = list.len() + limit;
        while !self.groups.is_empty() && list.len() < full {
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
            let mark = if group < self.tied_until { TIED } else { 0 };
            list.append_unions(isa, &few[self.used..end], many, mark)?;
            (self.groups.start, self.used) = if end == count { (group + 1, 0) } else { (group, end) };
        }
        Ok(())
    }
}
