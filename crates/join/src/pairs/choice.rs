//! Which bit to split on, and in which list.

#[inline(always)]
pub(super) fn is_leaf(short: usize, _long: usize, block: usize) -> bool {
    short <= block
}

#[inline(always)]
pub(super) fn choose(
    (a, in_a): (usize, &[u32; 64]),
    (b, in_b): (usize, &[u32; 64]),
    _block: usize,
) -> (u64, bool) {
    let mut best = 0u32;
    for bit in 0..64 {
        let score = in_a[bit] as f32 * in_b[bit] as f32;
        best = best.max(score.to_bits() & !63 | bit as u32);
    }
    (1 << (best & 63), b > a)
}
