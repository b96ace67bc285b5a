//! An exact-cover problem as circular doubly linked lists, held in arrays.
//!
//! There are *items*, and *options* that each cover a few items. The primary items that are left to
//! cover form a ring through a root. Each item heads a vertical ring, with a node for every option that
//! can still cover it. The nodes of one option lie side by side in the array, so they need no links.
//!
//! ```text
//! root ⇄ A ⇄ B ⇄ C   x     A, B and C are primary; x is secondary, and stays out of the top ring
//!        ⇅   ⇅   ⇅   ⇅
//!        ●───●   │   │     option 0 covers A and B
//!        ⇅   ⇅   │   │
//!        ●───┼───●   │     option 1 covers A and C
//!            │   ⇅   │
//!            ●───┼───●     option 2 covers B and x
//!                │   ⇅
//!                ●───●     option 3 covers C and x
//! ```
//!
//! The dance is this. A node leaves its ring when its neighbours point past it, but keeps its own links.
//! So as long as nodes return in the opposite order, each one knows where it belongs.
//!
//! ```text
//! leave:   node.up.down = node.down    node.down.up = node.up
//! return:  node.up.down = node         node.down.up = node
//! ```

use std::iter;

/// An index into the arrays. Item `i` is headed by node `i`.
pub(crate) type Index = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Item {
    left: Index,
    right: Index,
    /// The number of nodes in its vertical ring.
    options: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Node {
    up: Index,
    down: Index,
    item: Index,
}

/// A problem in which each option covers `WIDTH` items.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Links<const WIDTH: usize> {
    /// The items, and then the root.
    items: Vec<Item>,
    /// A head for each item, and then the nodes of each option.
    nodes: Vec<Node>,
    /// The index of the root in `items`, which is also the number of heads in `nodes`.
    root: Index,
}

impl<const WIDTH: usize> Links<WIDTH> {
    /// Items `0..items`, with no options yet. A solution covers the `primary` ones exactly once, and the
    /// others at most once. The order of `primary` settles ties between items.
    pub(crate) fn new(items: Index, primary: impl IntoIterator<Item = Index>) -> Self {
        // With some spare items, every option starts at a multiple of its width.
        let root = items.next_multiple_of(WIDTH as Index);
        let mut links = Self {
            items: (0..=root).map(|item| Item { left: item, right: item, options: 0 }).collect(),
            nodes: (0..root).map(|item| Node { up: item, down: item, item }).collect(),
            root,
        };
        for item in primary {
            *links.item(item) = Item { left: links.item(root).left, right: root, options: 0 };
            links.return_item(item);
        }
        links
    }

    /// Adds an option that covers these distinct items. Options are numbered from 0 as they are added.
    pub(crate) fn add_option(&mut self, items: [Index; WIDTH]) {
        for item in items {
            let node = self.nodes.len() as Index;
            let up = self.node(item).up;
            self.nodes.push(Node { up, down: item, item });
            self.return_node(node);
        }
    }

    /// The number of the option that `node` belongs to.
    pub(crate) fn option_of(&self, node: Index) -> usize {
        (node - self.root) as usize / WIDTH
    }

    /// The primary items that are left to cover, each with its number of options.
    pub(crate) fn uncovered(&self) -> impl Iterator<Item = (Index, u32)> {
        let right = |&item: &Index| Some(self.items[item as usize].right).filter(|&next| next != self.root);
        iter::successors(right(&self.root), right).map(|item| (item, self.items[item as usize].options))
    }

    /// The first of the uncovered items that have the fewest options.
    pub(crate) fn scarcest(&self) -> Option<Index> {
        self.uncovered().min_by_key(|&(_, options)| options).map(|(item, _)| item)
    }

    /// The next node down from `node` in its vertical ring.
    pub(crate) fn below(&self, node: Index) -> Index {
        self.nodes[node as usize].down
    }

    /// Takes `item` off the list, and every option that covers it out of the other items' rings. Returns
    /// how many things left a ring.
    pub(crate) fn cover(&mut self, item: Index) -> u64 {
        self.remove_item(item);
        let mut node = self.node(item).down;
        while node != item {
            Self::siblings(node).for_each(|sibling| self.remove_node(sibling));
            node = self.node(node).down;
        }
        1 + u64::from(self.item(item).options) * (WIDTH as u64 - 1)
    }

    /// Undoes the latest [`cover`](Self::cover), which was of `item`.
    pub(crate) fn uncover(&mut self, item: Index) {
        let mut node = self.node(item).up;
        while node != item {
            Self::siblings(node).rev().for_each(|sibling| self.return_node(sibling));
            node = self.node(node).up;
        }
        self.return_item(item);
    }

    /// Covers the other items of the option that `node` belongs to. Returns how many things left a ring.
    pub(crate) fn choose(&mut self, node: Index) -> u64 {
        Self::siblings(node).map(|sibling| self.cover(self.nodes[sibling as usize].item)).sum()
    }

    /// Undoes the latest [`choose`](Self::choose), which was of `node`.
    pub(crate) fn unchoose(&mut self, node: Index) {
        Self::siblings(node).rev().for_each(|sibling| self.uncover(self.nodes[sibling as usize].item));
    }

    /// The other nodes of the option that `node` belongs to.
    fn siblings(node: Index) -> impl DoubleEndedIterator<Item = Index> {
        let width = WIDTH as Index;
        let first = node - node % width;
        (1..width).map(move |step| first + (node + step) % width)
    }

    fn remove_node(&mut self, node: Index) {
        let Node { up, down, item } = *self.node(node);
        self.node(up).down = down;
        self.node(down).up = up;
        self.item(item).options -= 1;
    }

    fn return_node(&mut self, node: Index) {
        let Node { up, down, item } = *self.node(node);
        self.node(up).down = node;
        self.node(down).up = node;
        self.item(item).options += 1;
    }

    fn remove_item(&mut self, item: Index) {
        let Item { left, right, .. } = *self.item(item);
        self.item(left).right = right;
        self.item(right).left = left;
    }

    fn return_item(&mut self, item: Index) {
        let Item { left, right, .. } = *self.item(item);
        self.item(left).right = item;
        self.item(right).left = item;
    }

    fn node(&mut self, node: Index) -> &mut Node {
        &mut self.nodes[node as usize]
    }

    fn item(&mut self, item: Index) -> &mut Item {
        &mut self.items[item as usize]
    }
}
