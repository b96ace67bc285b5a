//! What only the inside of the crate can check.

mod colorsplit;
mod manual;

use std::collections::BTreeMap;
use std::ops::{ControlFlow, RangeInclusive};
use std::time::Duration;

use queens_core::internal::count_plan;
use queens_core::{Context, Error, Failure, Plan, Problem, Solver, Worker};
use queens_simd::SimdSearch;
use queens_vector::Path;
use rstest::rstest;

use crate::audit::audit;
use crate::counter::Counter;
use crate::memory::Budget;
use crate::plan::{Block, ColourPlan};
use crate::scheme::{Scheme, Shape};
use crate::tiles::Kind;

fn plan(n: u32, scheme: Scheme) -> ColourPlan {
    ColourPlan::new(&Problem::new(n), Some(scheme.name()), &Context::new()).unwrap()
}

/// A plan whose every unit slides, which the scheme keeps for larger boards.
fn sliding(n: u32, [listed, scripted, parts]: [usize; 3], path: Path) -> ColourPlan {
    let (shape, context) = (Shape { listed, scripted, parts }, Context::new().with_simd(path.simd()));
    ColourPlan::with(&Problem::new(n), Scheme::Rings, Kind::Even, |_| Some(shape), &context).unwrap()
}

fn fastest() -> Path {
    Path::available().next().unwrap()
}

/// For each path, a plan of tiles, and one of rings if the size is even.
fn plans(n: u32) -> impl Iterator<Item = ColourPlan> {
    Path::available().flat_map(move |path| {
        let tiles = ColourPlan::new(&Problem::new(n), None, &Context::new().with_simd(path.simd())).unwrap();
        [Some(tiles), n.is_multiple_of(2).then(|| sliding(n, [3, 8, 1], path))].into_iter().flatten()
    })
}

fn totals_by_white(plan: &ColourPlan) -> BTreeMap<u32, u128> {
    let (mut counter, mut totals) = (Counter::new(plan), BTreeMap::new());
    let whites = plan.blocks.iter().flat_map(|block| (0..block.units()).map(|_| block.white()));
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
        for scheme in Scheme::ALL {
            assert_eq!(totals_by_white(&plan(n, scheme)), folded, "n = {n}, {scheme:?}");
            let whole = ColourPlan::with(&problem, scheme, Kind::None, |_| None, &context).unwrap();
            assert_eq!(totals_by_white(&whole), listed, "n = {n}, {scheme:?} with no symmetry");
        }
        for path in Path::available().filter(|_| n % 2 == 0) {
            for shape in [[1, 1, 1], [4, 5, 1], [2, 32, 3]] {
                assert_eq!(totals_by_white(&sliding(n, shape, path)), folded, "n = {n}, rings of {shape:?}");
            }
        }
    }
}

#[rstest]
#[case(18)]
#[ignore = "slow: it counts n = 20 twice"]
#[case(20)]
fn rings_and_tiles_agree_on_each_number_of_white_queens(#[case] n: u32) {
    assert_eq!(totals_by_white(&sliding(n, [8, 32, 1], fastest())), totals_by_white(&plan(n, Scheme::Rows)));
}

#[rstest]
#[case(15)]
#[case(18)]
#[ignore = "slow: it counts large units twice on every path"]
#[case(20)]
fn counters_of_one_bit_change_no_subtotal(#[case] n: u32) {
    for plan in plans(n) {
        let (mut wide, mut narrow) = (Counter::new(&plan), Counter::new(&plan));
        narrow.player.full = 0xFE;
        for unit in (0..plan.units()).step_by(plan.units() as usize / 8) {
            assert_eq!(narrow.count(unit, &Context::new()), wide.count(unit, &Context::new()));
        }
    }
}

#[test]
fn a_budget_of_nothing_changes_no_total() {
    // A chain of iterators that each hold plans would overflow the stack in an incremental build.
    for mut plan in (12..=14).flat_map(|n| Vec::from_iter(plans(n))) {
        let expected = count_plan(&plan, 1, &Context::new());
        for [script, slab, sums] in [[0; 3], [500, 20, 500], [6000, 200, 2000]] {
            plan.memory.budget = Budget { script, slab, sums };
            assert_eq!(count_plan(&plan, 1, &Context::new()), expected);
        }
    }
}

#[test]
fn a_subtotal_does_not_depend_on_the_unit_before() {
    for plan in plans(16) {
        let (mut counter, context) = (Counter::new(&plan), Context::new());
        for unit in 0..plan.units() {
            assert_eq!(counter.count(unit, &context), Counter::new(&plan).count(unit, &context));
        }
    }
}

#[test]
fn the_order_for_many_threads_has_each_unit_once() {
    for plan in [20, 21, 22].map(|n| plan(n, Scheme::Rings)) {
        let mut order = plan.longest_first();
        assert!(!order.is_sorted());
        order.sort_unstable();
        assert_eq!(order, Vec::from_iter(0..plan.units()));
    }
}

fn fault(plan: &ColourPlan) -> String {
    match audit(plan, &Problem::new(plan.board.n), 100, &Context::new()) {
        Err(Error::Failed(Failure::WrongAnswer, text)) => text,
        other => panic!("{other:?}"),
    }
}

#[test]
fn an_audit_passes_rings_and_checks_their_weights() {
    for (n, shape) in [(12, [1, 4, 1]), (14, [3, 8, 1]), (16, [2, 4, 3]), (18, [2, 16, 2])] {
        let audit = audit(&sliding(n, shape, fastest()), &Problem::new(n), 200, &Context::new()).unwrap();
        assert!(audit.weights >= 20 && audit.entries > 4 * audit.weights, "n = {n}: {audit:?}");
    }
}

#[test]
fn an_audit_finds_a_kernel_that_is_wrong() {
    for mut plan in plans(14).take(2) {
        plan.board.lattices[1][1].open[3] ^= 1 << 2;
        assert!(fault(&plan).contains("on the white squares"));
    }
}

#[test]
fn an_audit_finds_folds_that_look_up_the_wrong_half() {
    let mut plan = sliding(14, [3, 8, 1], fastest());
    // These folds still make rings, so every product is counted once. But they are no reflections.
    let mut class = plan.board.classes[0].clone();
    class.numbers.swap(3, 6);
    let problem = Problem::new(14);
    plan.folds = crate::rings::Folds::new(14, &class);
    let shape = Shape { listed: 3, scripted: 8, parts: 1 };
    plan.replace(crate::rings::Block::all(&plan.folds, 6, shape).into_iter().map(Block::Rings).collect());
    assert_ne!(count_plan(&plan, 1, &Context::new()), SimdSearch.count(&problem, &Context::new()));
    assert!(fault(&plan).contains("a plain search finds"));
}

#[test]
fn an_audit_finds_rings_that_are_left_out() {
    let mut plan = sliding(14, [3, 8, 1], fastest());
    let mut blocks = std::mem::take(&mut plan.blocks);
    blocks.remove(1);
    plan.replace(blocks);
    assert!(fault(&plan).contains("images, and the units count"));
}

/// Over many units, the guesses must lean neither way. Those of n = 22 also take a part of their scripts.
#[rstest]
#[case(plan(20, Scheme::Rows), 20)]
#[ignore = "slow: it counts 60 units of n = 22"]
#[case(sliding(22, [1, 8, 2], fastest()), 300)]
#[ignore = "slow: it counts 60 units of n = 23"]
#[case(plan(23, Scheme::Rings), 40)]
fn guesses_at_units_add_up_to_about_their_total(#[case] plan: ColourPlan, #[case] units: u64) {
    let (mut counter, context) = (Counter::new(&plan), Context::new());
    let units = (0..units).map(|turn| turn * plan.units() / units);
    let counted: u128 = units.clone().map(|unit| counter.count(unit, &context).unwrap()).sum();
    let guessed: u128 = units.map(|unit| counter.guess(unit, &|| Duration::ZERO, &context).unwrap().0).sum();
    assert!(guessed != counted && guessed.abs_diff(counted) < counted / 8, "{guessed} for {counted}");
}

#[test]
fn the_parts_of_a_tile_share_out_its_tags() {
    for (n, scheme, white, count) in [(28, Scheme::Columns, 10, 8), (30, Scheme::Rows, 14, 4)] {
        let plan = plan(n, scheme);
        let Some(Block::Tiles(block)) = plan.blocks.iter().find(|block| block.white() == white) else {
            panic!()
        };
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
