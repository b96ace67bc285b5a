//! Every operation, on every path that this CPU has, against its meaning for one lane.

use std::panic::{self, AssertUnwindSafe};

use super::{Lane, LaneVector, MAX_LANES};
use crate::{Isa, Kernel, Path};

/// Random values, among which zero, all ones, single bits and the sign bit are common.
fn random_lanes<V: LaneVector>(random: &mut fastrand::Rng) -> Vec<u32> {
    let mut value = || match random.u8(..5) {
        0 => 0,
        1 => u32::MAX,
        2 => 1 << random.u32(..V::Lane::BITS),
        _ => random.u32(..),
    };
    (0..V::LANES).map(|_| V::Lane::truncate(value()).into()).collect()
}

fn every_lane<V: LaneVector>() -> u32 {
    u32::MAX >> (32 - V::LANES)
}

fn to_list<V: LaneVector>(values: &[u32]) -> Vec<V::Lane> {
    values.iter().map(|&value| V::Lane::truncate(value)).collect()
}

fn load<V: LaneVector>(isa: V::Isa, values: &[u32]) -> V {
    V::splat(isa, 0).refill(every_lane::<V>(), &to_list::<V>(values))
}

fn packed<V: LaneVector>(vector: V, chosen: u32) -> Vec<u32> {
    let mut list = vec![V::Lane::default(); V::LANES];
    vector.pack(chosen, &mut list);
    list.into_iter().take(chosen.count_ones() as usize).map(Into::into).collect()
}

fn check_arithmetic<V: LaneVector>(isa: V::Isa, random: &mut fastrand::Rng) {
    let (a, b, by) = (random_lanes::<V>(random), random_lanes::<V>(random), random.u32(..V::Lane::BITS));
    let (x, y): (V, V) = (load(isa, &a), load(isa, &b));
    let check = |name: &str, vector: V, meaning: &dyn Fn(u32, u32) -> u32| {
        let lanes = a.iter().zip(&b).map(|(&a, &b)| V::Lane::truncate(meaning(a, b)).into());
        let expected: Vec<u32> = lanes.collect();
        assert_eq!(packed(vector, every_lane::<V>()), expected, "{name} of {a:x?}, {b:x?}, {by}");
    };
    check("splat", V::splat(isa, !by), &|_, _| !by);
    check("and", x.and(y), &|a, b| a & b);
    check("and_not", x.and_not(y), &|a, b| a & !b);
    check("or", x.or(y), &|a, b| a | b);
    check("both_nonzero", x.or(y).where_zero(x.both_nonzero(y)), &|a, b| {
        if a.min(b) == 0 { a | b } else { 0 }
    });
    check("decrement", x.decrement(), &|a, _| a.wrapping_sub(1));
    check("shift_left", x.shift_left(by), &|a, _| a << by);
    check("shift_right", x.shift_right(by), &|a, _| a >> by);
    check("count_ones", x.count_ones(), &|a, _| a.count_ones());
    check("where_zero", x.where_zero(y), &|a, b| if b == 0 { a } else { 0 });
    for lane in 0..MAX_LANES {
        assert_eq!(x.zero_lanes() >> lane & 1 == 1, a.get(lane).is_some_and(|&value| value == 0));
        assert_eq!(x.nonzero_lanes() >> lane & 1 == 1, a.get(lane).is_some_and(|&value| value != 0));
    }
}

fn check_moves<V: LaneVector>(isa: V::Isa, chosen: u32, random: &mut fastrand::Rng) {
    let (old, new) = (random_lanes::<V>(random), random_lanes::<V>(random));
    let lanes: Vec<usize> = (0..V::LANES).filter(|lane| chosen >> lane & 1 == 1).collect();
    let vector: V = load(isa, &old);
    assert_eq!(packed(vector, chosen), lanes.iter().map(|&lane| old[lane]).collect::<Vec<u32>>());

    let mut expected = old;
    lanes.iter().zip(&new).for_each(|(&lane, &value)| expected[lane] = value);
    assert_eq!(packed(vector.refill(chosen, &to_list::<V>(&new)), every_lane::<V>()), expected);
}

fn check_short_list_is_refused<V: LaneVector>(isa: V::Isa) {
    let (vector, mut short) = (V::splat(isa, 1), vec![V::Lane::default(); V::LANES - 1]);
    assert!(panic::catch_unwind(AssertUnwindSafe(|| vector.refill(1, &short))).is_err());
    assert!(panic::catch_unwind(AssertUnwindSafe(|| vector.pack(1, &mut short))).is_err());
}

fn check<V: LaneVector>(isa: V::Isa) {
    assert!(V::LANES <= MAX_LANES);
    let mut random = fastrand::Rng::with_seed(1);
    for byte in 0..256 {
        check_arithmetic::<V>(isa, &mut random);
        // Every entry of a shuffle table in each half, every number of lanes, and any set at all.
        let sets = [byte, byte << 8 | random.u32(..256), u32::MAX.unbounded_shr(byte % 33), random.u32(..)];
        for chosen in sets {
            check_moves::<V>(isa, chosen & every_lane::<V>(), &mut random);
        }
    }
    check_short_list_is_refused::<V>(isa);
}

struct BothWidths;

impl Kernel for BothWidths {
    type Output = ();

    fn run<I: Isa>(self, isa: I) {
        check::<I::Lanes16>(isa);
        check::<I::Lanes32>(isa);
    }
}

#[test]
fn every_operation_has_its_scalar_meaning() {
    Path::available().for_each(|path| path.run(BothWidths));
}
