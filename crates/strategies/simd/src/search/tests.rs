//! The queues at their edges, which a whole problem reaches only by chance.

use queens_core::Problem;

use super::*;

/// Expands a queue of `len` copies of an empty 6×6 board, each of which has four solutions.
struct Copies {
    len: usize,
}

impl Copies {
    fn solutions<V: LaneVector>(&self, isa: V::Isa) -> u128 {
        let mut queues = vec![Queue::<V::Lane, TRAIL> { masks: [[V::Lane::default(); _]; _], len: 0 }; 6];
        // The masks past `len` are stale boards, which must not be searched.
        queues[0].masks[FREE].fill(V::Lane::truncate(0b11_1111));
        queues[0].masks[UNTRIED].fill(V::Lane::truncate(0b11_1111));
        queues[0].len = self.len;
        let rows = [(); 5].map(|()| EmptyRow { allowed: V::splat(isa, 0b11_1111), gap: 1 });
        let mut search = LaneSearch::<V> { isa, found: Found::default(), context: &Context::new() };
        search.finish(&mut queues, &rows).unwrap();
        search.found.solutions
    }
}

impl Kernel for Copies {
    type Output = [u128; 2];

    fn run<I: Isa>(self, isa: I) -> [u128; 2] {
        [self.solutions::<I::Lanes16>(isa), self.solutions::<I::Lanes32>(isa)]
    }
}

#[test]
fn no_board_is_lost_or_repeated_at_a_lane_or_batch_boundary() {
    // Each length from the first vectors, from where the queues below fill up, and up to the longest.
    let lengths = (0..=2 * MAX_LANES + 1).chain(160..=300).chain(BATCH - MAX_LANES - 1..BATCH + MAX_LANES);
    for len in lengths {
        for path in Path::available() {
            assert_eq!(path.run(Copies { len }), [4 * len as u128; 2], "{len} on {}", path.simd());
        }
    }
}

#[test]
fn a_cancelled_search_leaves_nothing_for_the_next() {
    let board = PartialBoard::new(&Problem::new(8)).unwrap();
    let (mut counter, cancelled) = (Counter::new(Path::Portable), Context::new());
    cancelled.cancel();
    assert_eq!(counter.search(&board, Direction::Down, &cancelled).unwrap_err(), Error::Cancelled);
    assert_eq!(counter.search(&board, Direction::Up, &Context::new()).unwrap().solutions, 92);
}
