//! What only the inside of the crate can check.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, RangeInclusive};

use queens_core::internal::count_plan;
use queens_core::{Context, Error, Failure, Plan, Problem, Solver, Worker};
use queens_simd::SimdSearch;
use queens_vector::Path;
use rstest::rstest;

use crate::audit::audit;
use crate::memory::Budget;
use crate::plan::{ColourPlan, SCHEMES};
use crate::products::NO_CLOCK;
use crate::symmetry::Kind;
use crate::units::Block;

fn plans(n: u32) -> impl Iterator<Item = ColourPlan> {
    Path::available().map(move |path| {
        ColourPlan::new(&Problem::new(n), None, &Context::new().with_simd(path.simd())).unwrap()
    })
}

fn totals_by_white(plan: &ColourPlan) -> BTreeMap<u32, u128> {
    let (mut counter, mut totals) = (plan.counter(), BTreeMap::new());
    let whites = plan.blocks.iter().flat_map(|block| {
        let white = block.whole.leaders[0].count_ones() + block.whole.followers[0].count_ones();
        (0..block.units()).map(move |_| white)
    });
    for (unit, white) in (0..).zip(whites) {
        *totals.entry(white).or_default() += counter.count(unit, &Context::new()).unwrap();
    }
    totals.retain(|_, total| *total > 0);
    totals
}

#[rstest]
#[case(1..=14)]
#[ignore = "slow: it lists 17 million boards"]
#[case(15..=16)]
fn each_number_of_white_queens_has_the_total_that_a_listing_gives(#[case] sizes: RangeInclusive<u32>) {
    for n in sizes {
        let (problem, context) = (Problem::new(n), Context::new());
        let mut listed = BTreeMap::<u32, u128>::new();
        let outcome = SimdSearch.solve(&problem, &context, &mut |columns| {
            let white = (0..).zip(columns).filter(|(row, column)| (row + *column) % 2 == 0).count();
            *listed.entry(white as u32).or_default() += 1;
            ControlFlow::Continue(())
        });
        assert!(outcome.is_ok());

        // On an even board, a mirror image with fewer white queens stands for one with more.
        let mut folded = BTreeMap::new();
        for (&white, total) in &listed {
            *folded.entry(if n % 2 == 0 { white.min(n - white) } else { white }).or_default() += total;
        }
        for scheme in SCHEMES {
            let mut plan = ColourPlan::new(&problem, Some(scheme), &context).unwrap();
            assert_eq!(totals_by_white(&plan), folded, "n = {n}, {scheme}");
            plan.blocks = Block::all(&plan.board, Kind::None);
            assert_eq!(totals_by_white(&plan), listed, "n = {n}, {scheme} with no symmetry");
        }
    }
}

#[rstest]
#[case(15)]
#[case(18)]
#[ignore = "slow: it counts large units twice on every path"]
#[case(20)]
fn counters_of_one_bit_change_no_subtotal(#[case] n: u32) {
    for plan in plans(n) {
        let (mut wide, mut narrow) = (plan.counter(), plan.counter());
        narrow.multiplier.player.full = 0xFE;
        for unit in (0..plan.units()).step_by(plan.units() as usize / 5) {
            assert_eq!(narrow.count(unit, &Context::new()), wide.count(unit, &Context::new()));
        }
    }
}

#[test]
fn a_budget_of_nothing_changes_no_total() {
    for mut plan in plans(12).chain(plans(13)) {
        let expected = count_plan(&plan, 1, &Context::new());
        for budget in [Budget { script: 0, slab: 0 }, Budget { script: 500, slab: 20 }] {
            plan.memory.budget = budget;
            assert_eq!(count_plan(&plan, 1, &Context::new()), expected);
        }
    }
}

#[test]
fn an_audit_finds_a_kernel_that_is_wrong() {
    let mut plan = plans(14).next().unwrap();
    plan.board.lattices[1][1].open[3] ^= 1 << 2;
    let found = audit(&plan, &Problem::new(14), 100, &Context::new());
    assert!(
        matches!(&found, Err(Error::Failed(Failure::WrongAnswer, text)) if text.contains("white")),
        "{found:?}"
    );
}

#[rstest]
#[case(20, 200)]
#[ignore = "slow: it counts 20 units of n = 22"]
#[case(22, 400)]
fn guesses_at_units_add_up_to_about_their_total(#[case] n: u32, #[case] end: u64) {
    let (plan, context) = (plans(n).next().unwrap(), Context::new());
    let (mut counter, units) = (plan.counter(), (0..end).step_by(20));
    let counted: u128 = units.clone().map(|unit| counter.count(unit, &context).unwrap()).sum();
    let guessed: u128 = units.map(|unit| counter.guess(unit, NO_CLOCK, &context).unwrap().0).sum();
    assert!(guessed != counted && guessed.abs_diff(counted) < counted / 8, "{guessed} for {counted}");
}

#[test]
fn the_parts_of_a_tile_share_out_its_tags() {
    for (n, scheme, white, count) in [(28, SCHEMES[1], 5, 8), (30, SCHEMES[0], 7, 4)] {
        let plan = ColourPlan::new(&Problem::new(n), Some(scheme), &Context::new()).unwrap();
        let block = plan.blocks.iter().find(|block| block.whole.leaders[0].count_ones() == white).unwrap();
        let parts: Vec<_> =
            (0..=count as u64).map(|number| block.unit(&plan.board, number).unwrap()).collect();
        assert!(parts[..count].iter().all(|part| part.followers == parts[0].followers));
        assert_ne!(parts[count].followers, parts[0].followers);
        let [mut shared, mut all] =
            [parts[..count].iter().flat_map(|part| part.tags.clone()).collect(), block.whole.tags.clone()];
        shared.sort_unstable();
        all.sort_unstable();
        assert_eq!(shared, all);
    }
}
