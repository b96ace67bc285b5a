//! Published counts, from the On-Line Encyclopedia of Integer Sequences. No strategy reads them.

/// The number of solutions of the free board (A000170), known up to n = 27.
pub fn total(n: u32) -> Option<u128> {
    #[rustfmt::skip]
    const TOTALS: [u128; 28] = [
        1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2_680, 14_200, 73_712, 365_596, 2_279_184, 14_772_512,
        95_815_104, 666_090_624, 4_968_057_848, 39_029_188_884, 314_666_222_712, 2_691_008_701_644,
        24_233_937_684_440, 227_514_171_973_736, 2_207_893_435_808_352, 22_317_699_616_364_044,
        234_907_967_154_122_528,
    ];
    TOTALS.get(n as usize).copied()
}

/// The number of solutions up to rotation and reflection (A002562), here from n = 1 to 20.
pub fn unique(n: u32) -> Option<u128> {
    #[rustfmt::skip]
    const UNIQUE: [u128; 20] = [
        1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1_787, 9_233, 45_752, 285_053, 1_846_955, 11_977_939,
        83_263_591, 621_012_754, 4_878_666_808,
    ];
    UNIQUE.get(n.checked_sub(1)? as usize).copied()
}

#[cfg(test)]
mod tests {
    use queens_core::Context;
    use queens_core::internal::unique_from_total;

    use super::*;

    /// A mistyped digit in either table would break the relation between them.
    #[test]
    fn the_unique_counts_follow_from_the_totals() {
        for n in 1..=20 {
            assert_eq!(unique_from_total(n, total(n).unwrap(), &Context::new()).ok(), unique(n));
        }
        assert_eq!((unique(0), unique(21), total(28)), (None, None, None));
    }
}
