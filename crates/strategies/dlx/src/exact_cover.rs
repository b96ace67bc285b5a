//! Knuth's Algorithm X on [`Links`]. It knows nothing of queens.

use queens_core::Flow;

use crate::links::{Index, Links};

/// What the search tells its caller. Options are given by their numbers.
pub(crate) trait Listener<const WIDTH: usize> {
    /// `option` joined the partial solution.
    fn chosen(&mut self, option: usize, links: &Links<WIDTH>) -> Flow;
    /// `option` left it again.
    fn withdrawn(&mut self, option: usize, links: &Links<WIDTH>);
    /// The chosen options cover every primary item.
    fn solved(&mut self, links: &Links<WIDTH>) -> Flow;
    /// This many nodes and items left their rings.
    fn updated(&mut self, removals: u64);
}

/// Finds every exact cover, until `listener` breaks.
pub(crate) fn solve<const WIDTH: usize>(
    mut links: Links<WIDTH>,
    listener: &mut impl Listener<WIDTH>,
) -> Flow {
    let before = cfg!(debug_assertions).then(|| links.clone());
    extend(&mut links, listener)?;
    debug_assert!(before == Some(links), "a finished search restores every link");
    Flow::Continue(())
}

/// Some option has to cover each item, so the search may branch on any one. The scarcest gives the
/// fewest branches, and none at all at a dead end.
fn extend<const WIDTH: usize>(links: &mut Links<WIDTH>, listener: &mut impl Listener<WIDTH>) -> Flow {
    let Some(item) = links.scarcest() else {
        return listener.solved(links);
    };
    listener.updated(links.cover(item));
    let mut node: Index = links.below(item);
    while node != item {
        let option = links.option_of(node);
        listener.updated(links.choose(node));
        listener.chosen(option, links)?;
        extend(links, listener)?;
        links.unchoose(node);
        listener.withdrawn(option, links);
        node = links.below(node);
    }
    links.uncover(item);
    Flow::Continue(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Default)]
    struct Covers {
        chosen: Vec<usize>,
        found: Vec<Vec<usize>>,
    }

    impl Listener<2> for Covers {
        fn chosen(&mut self, option: usize, _: &Links<2>) -> Flow {
            self.chosen.push(option);
            Flow::Continue(())
        }

        fn withdrawn(&mut self, option: usize, _: &Links<2>) {
            assert_eq!(self.chosen.pop(), Some(option));
        }

        fn solved(&mut self, _: &Links<2>) -> Flow {
            self.found.push(self.chosen.clone());
            Flow::Continue(())
        }

        fn updated(&mut self, _: u64) {}
    }

    fn covers(items: Index, primary: Index, options: &[[Index; 2]]) -> Vec<Vec<usize>> {
        let mut links = Links::new(items, 0..primary);
        options.iter().for_each(|&option| links.add_option(option));
        let mut covers = Covers::default();
        assert!(solve(links, &mut covers).is_continue());
        covers.found
    }

    #[test]
    fn solves_the_problem_in_the_drawing() {
        assert_eq!(covers(4, 3, &[[0, 1], [0, 2], [1, 3], [2, 3]]), [[0, 3], [1, 2]]);
    }

    #[test]
    fn covers_a_secondary_item_at_most_once() {
        assert_eq!(covers(3, 2, &[[0, 2], [1, 2], [0, 1]]), [[2]]);
    }

    #[test]
    fn finds_the_fifteen_ways_to_pair_six_things() {
        let pairs: Vec<[Index; 2]> = (0..6).flat_map(|a| (0..a).map(move |b| [a, b])).collect();
        assert_eq!(covers(6, 6, &pairs).len(), 15);
    }
}
