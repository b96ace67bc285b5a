//! Where one untimed run of a program spent its time.

use serde::{Deserialize, Serialize};

/// A program's functions, on a free board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub size: u32,
    /// The one with the largest share first.
    pub functions: Vec<ProfiledFunction>,
    /// What the textbook search does for the same task.
    pub tree: Option<Tree>,
}

/// One of the program's own functions, or one of a library that they call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProfiledFunction {
    pub name: String,
    pub calls: u64,
    /// Its part of the time, from 0 to 1, without that of the other functions here.
    pub share: f64,
    pub own: bool,
    pub recursive: bool,
    /// Whether it yields, so that each time it goes on counts as a call.
    pub generator: bool,
}

/// The search that fills the rows from the top, and tests each square of a row in turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tree {
    /// The built-in strategy that it was counted with.
    pub strategy: String,
    pub queens_placed: u64,
    pub squares_tested: u64,
    pub solutions: u64,
}

impl Tree {
    /// Its boards, the empty one included.
    pub fn nodes(&self) -> u64 {
        self.queens_placed.saturating_add(1)
    }
}

impl Profile {
    /// A function of the program's own that is called once for each node of the tree or for each square
    /// that it tests. A search may leave out the root or the full boards, or test a square on entry.
    pub fn follows_tree(&self) -> Option<&ProfiledFunction> {
        let tree = self.tree.as_ref()?;
        let [placed, tested, solutions] =
            [tree.queens_placed, tree.squares_tested, tree.solutions].map(i128::from);
        let nodes = placed + 1;
        let size = i128::from(self.size);
        let fits = |function: &&ProfiledFunction| {
            let calls = i128::from(function.calls);
            if function.generator {
                // Each solution is yielded through a frame for each row, and perhaps one for the full board.
                calls == nodes + solutions * (size + 1) || calls == nodes - solutions + solutions * size
            } else {
                let whole = [nodes, nodes - solutions, tested + 1];
                whole.iter().any(|&all| calls == all || calls == all - 1)
            }
        };
        // The tree of a tiny board is matched by chance.
        let own = self.functions.iter().filter(|function| function.own && placed > 2 * size);
        own.filter(fits).min_by_key(|function| (!function.recursive, function.calls))
    }

    /// The program's own function that recurses most, or else the one that is called most.
    pub fn search(&self) -> Option<&ProfiledFunction> {
        let own = self.functions.iter().filter(|function| function.own);
        own.max_by_key(|function| (function.recursive, function.calls))
    }
}
