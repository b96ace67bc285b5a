//! The byte shuffles that move chosen lanes of a 16-byte register to its front, or back from there.

/// For each of the `SETS` sets of lanes, the byte that every byte takes. One that takes none has 0x80, which
/// every instruction set reads as none.
#[repr(align(16))]
pub(crate) struct Shuffles<const SETS: usize>(pub(crate) [[u8; 16]; SETS]);

impl<const SETS: usize> Shuffles<SETS> {
    pub(crate) const LANES: usize = SETS.ilog2() as usize;

    /// Those that `pack`, or else those that refill.
    pub(crate) const fn new(pack: bool) -> Self {
        let (mut table, width) = ([[0x80; 16]; SETS], 16 / Self::LANES);
        let mut entry: usize = 0;
        while entry < SETS * 16 {
            let (chosen, lane, byte) = (entry / 16, entry % 16 / width, entry % width);
            if chosen >> lane & 1 == 1 {
                let place = (chosen % (1 << lane)).count_ones() as usize;
                let (from, to) = if pack { (lane, place) } else { (place, lane) };
                table[chosen][to * width + byte] = (from * width + byte) as u8;
            }
            entry += 1;
        }
        Self(table)
    }
}
