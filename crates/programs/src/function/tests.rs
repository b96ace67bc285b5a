use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use queens_core::Problem;
use queens_harness::gate::Gate;
use queens_oracle::{Truth, Verdict};
use rstest::rstest;
use serde_json::Value;

use super::*;
use crate::Terms;

/// It returns the JSON that is given for a size. Any other text is the trace of an exception.
struct Scripted<F>(F);

impl<F: Fn(u32) -> String + Send + Sync> Function for Scripted<F> {
    fn call(
        &self,
        size: u32,
        _: &Context,
        visit: &mut dyn FnMut(String) -> Flow,
    ) -> Result<Option<String>, Fault> {
        let text = self.0(size);
        match serde_json::from_str(&text) {
            Ok(Value::Array(elements)) => {
                let _ = elements.iter().map(Value::to_string).try_for_each(visit);
                Ok(None)
            }
            Ok(_) => Ok(Some(text)),
            Err(_) => Err(Fault::Crash(text)),
        }
    }
}

fn prepare(own_name: &str, script: impl Fn(u32) -> String + Send + Sync + 'static) -> Program {
    let function = Box::new(Scripted(script));
    let handed =
        Handed { function, own_name: own_name.to_owned(), is_in_judge_class: false, incomplete: false };
    let host = Host::new(Purpose::Verdicts, Terms::default(), &Context::new(), |_| {});
    host.prepare_function("mine".to_owned(), handed, &[])
}

/// The verdict at `size` of a function that gives one answer at n = 4, and the `other` elsewhere.
fn verdict(own_name: &str, at_four: &'static str, other: &'static str, size: u32) -> Verdict {
    let program = prepare(own_name, move |n| if n == 4 { at_four } else { other }.to_owned());
    let (routine, truth, context) =
        (program.routine.unwrap(), Truth::new(Problem::new(size)), Context::new());
    let task = routine.contract().own_tasks[0];
    let passed = Gate::new(&truth, &context).ask(&*routine, task, &context, &mut |_| Flow::Continue(()));
    passed.map_or_else(|fault| fault.verdict(), |_| Verdict::Pass)
}

const LISTING: &str = "[[1, 3, 0, 2], [2, 0, 3, 1]]";
const ONE: &str = "[1, 3, 0, 2]";
const CELLS: &str =
    r#"[[[".","Q",".","."],[".",".",".","Q"],["Q",".",".","."],[".",".","Q","."]], [2, 0, 3, 1]]"#;

#[rstest]
#[case(LISTING, Task::List)]
#[case("[[1, 3, 0, 2]]", Task::List)]
#[case(r#"["1302", "2031"]"#, Task::List)]
#[case(r#"["0000"]"#, Task::List)]
#[case("[[0, 1, 2, 3], [0, 1, 3, 2], [0, 2, 1, 3], [3, 2, 1, 0]]", Task::List)]
#[case(r#"[["....", "...."], ["....", "...."], ["....", "...."], ["....", "...."]]"#, Task::List)]
#[case("[[], [], [], []]", Task::List)]
#[case("[]", Task::List)]
#[case("2", Task::Count)]
#[case("0", Task::Count)]
#[case("2.0", Task::Count)]
#[case(ONE, Task::Any)]
#[case("[0, 0]", Task::Any)]
#[case(r#"[".Q..", "...Q", "Q...", "..Q."]"#, Task::Any)]
#[case("[[0, 1], [1, 3], [2, 0], [3, 2]]", Task::Any)]
#[case("[[0, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 0]]", Task::Any)]
#[case("[[1, 1, 0, 0], [0, 0, 0, 0], [1, 0, 0, 0], [0, 0, 1, 0]]", Task::Any)]
#[case(r#"{"0": 1, "1": 3, "2": 0, "3": 2}"#, Task::Any)]
fn the_type_of_an_answer_settles_the_task_whether_it_is_right_or_not(
    #[case] json: &'static str,
    #[case] task: Task,
) {
    let program = prepare("mine", move |n| if n == 4 { json } else { "[]" }.to_owned());
    assert_eq!(program.contract().unwrap().own_tasks, [task]);
}

#[rstest]
#[case(LISTING, "null")]
#[case(LISTING, "[-1]")]
#[case("2", r#""No solution""#)]
#[case(ONE, "false")]
#[case(ONE, "[[0, 0], [0, 0]]")]
#[case(ONE, "ValueError: there is no solution")]
fn no_solution_may_be_said_in_many_ways_but_only_where_it_is_true(
    #[case] at_four: &'static str,
    #[case] none: &'static str,
) {
    assert_eq!(verdict("mine", at_four, none, 2), Verdict::Pass);
    assert_ne!(verdict("mine", at_four, none, 5), Verdict::Pass);
}

#[rstest]
#[case("[0, 1]", Verdict::WrongAnswer)]
#[case(r#"["QQ", "QQ"]"#, Verdict::WrongAnswer)]
#[case("IndexError: list index out of range", Verdict::Crash)]
#[case("ValueError: n must be at least 4", Verdict::Unsupported)]
fn nothing_else_passes_for_no_solution(#[case] at_two: &'static str, #[case] expected: Verdict) {
    assert_eq!(verdict("mine", ONE, at_two, 2), expected);
}

#[rstest]
#[case("solveNQueens", CELLS, 4)]
#[case("solveNQueens", LISTING, 2)]
#[case("totalNQueens", "2.0", 4)]
fn only_a_judge_minds_the_shape(#[case] name: &str, #[case] at_four: &'static str, #[case] size: u32) {
    assert_eq!(verdict(name, at_four, "null", size), Verdict::WrongShape);
    assert_eq!(verdict("mine", at_four, "null", size), Verdict::Pass);
}

#[rstest]
#[case("null")]
#[case("true")]
#[case("[[[1, 3, 0, 2], [2, 0, 3, 1]], 2]")]
#[case("[true, [1, 3, 0, 2]]")]
#[case(r#"{"count": 2}"#)]
#[case(r#"["<Board object at 0x7f00>", "<Board object at 0x7f10>"]"#)]
fn what_is_no_kind_of_answer_is_unreadable_and_not_wrong(#[case] json: &'static str) {
    let program = prepare("mine", move |n| if n > 1 { json } else { "null" }.to_owned());
    assert_eq!(program.routine.err().map(|fault| fault.verdict()), Some(Verdict::UnreadableOutput));
}

#[rstest]
#[case("[[1, 3, 0, 2], [3, 1, 4, 2]]", "null", 4, Verdict::WrongAnswer)]
#[case(ONE, "[1, 3, 5, 2, 4]", 5, Verdict::WrongAnswer)]
#[case("[2, 4, 1, 3]", "[0, 2, 4, 1, 3]", 5, Verdict::WrongAnswer)]
#[case("[2, 4, 1, 3]", "[1, 3, 5, 2, 4]", 5, Verdict::Pass)]
#[case(ONE, ONE, 1, Verdict::WrongAnswer)]
fn every_board_has_its_size_and_counts_from_one_base(
    #[case] at_four: &'static str,
    #[case] other: &'static str,
    #[case] size: u32,
    #[case] expected: Verdict,
) {
    assert_eq!(verdict("mine", at_four, other, size), expected);
}

#[test]
fn a_count_that_grows_with_each_call_is_noticed() {
    let total = AtomicU32::new(0);
    let program = prepare("mine", move |_| (total.fetch_add(2, Relaxed) + 2).to_string());
    assert_eq!(program.routine.err(), Some(Fault::Accumulates { size: 4, amounts: [2, 4, 6] }));
}
