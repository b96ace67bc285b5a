//! The functions that online judges ask for.

use queens_core::Task;

/// A function that a judge asks for.
#[derive(Clone, Copy)]
pub(crate) struct JudgeFunction {
    pub(crate) name: &'static str,
    pub(crate) task: Task,
    pub(crate) judge: &'static str,
    pub(crate) largest_size: u32,
    /// Only in Rust does a judge have underscores in its names. Elsewhere they are any program's.
    pub(crate) is_for_rust: bool,
}

const LEETCODE: JudgeFunction = JudgeFunction {
    name: "solveNQueens",
    task: Task::List,
    judge: "LeetCode",
    largest_size: 9,
    is_for_rust: false,
};

pub(crate) const JUDGE_FUNCTIONS: [JudgeFunction; 5] = [
    LEETCODE,
    JudgeFunction { name: "solve_n_queens", is_for_rust: true, ..LEETCODE },
    JudgeFunction { name: "totalNQueens", task: Task::Count, ..LEETCODE },
    JudgeFunction { name: "total_n_queens", task: Task::Count, is_for_rust: true, ..LEETCODE },
    JudgeFunction { name: "nQueen", judge: "GeeksforGeeks", largest_size: 10, ..LEETCODE },
];
