//! What a plug-in or a source file's driver says: a greeting, and a reply. The first byte gives n and the
//! task. `queens` never writes this side of the protocol, so this target does: what was accepted is written
//! in plain lines, and must read back the same. Nor may the answer depend on how the pipe cuts the output.

#![no_main]

use queens_core::{Capabilities, Constraint, Context, Event, Observer, Order, Problem, State, Task};
use queens_fuzz::{assert_fit_to_show, with_boards};
use queens_oracle::Fault;
use queens_programs::replay::{Conversation, MARK};
use queens_report::verdicts::sentence;

const TASKS: [(Task, &str); 3] = [(Task::List, "list"), (Task::Count, "count"), (Task::Any, "any")];
const CONSTRAINTS: [(Constraint, &str); 3] = [
    (Constraint::FixedQueens, "queens"),
    (Constraint::BlockedSquares, "blocked"),
    (Constraint::ExcludedDiagonals, "diagonals"),
];

#[derive(Debug, PartialEq)]
struct Heard {
    declared: Capabilities,
    boards: Vec<Vec<u32>>,
    count: Option<u128>,
    time: Option<std::time::Duration>,
    work: Option<u64>,
}

/// Checks that every step fits a board of this size.
struct OnBoard(u32);

impl Observer for OnBoard {
    fn event(&mut self, event: Event, _: &dyn Fn() -> State) {
        if let Event::Try(at) | Event::Reject(at) | Event::Place(at) | Event::Backtrack(at) = event {
            assert!(at.row() < self.0 && at.column() < self.0);
        }
    }

    fn board(&mut self, columns: &[u32]) {
        assert!(columns.len() == self.0 as usize && columns.iter().all(|&column| column < self.0));
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&first, output)) = data.split_first() else { return };
    let (size, (task, _)) = (u32::from(first & 7), TASKS[usize::from(first >> 3) % 3]);
    let hear = |output: &[u8], piece: usize, is_marked: bool| -> Result<Heard, Fault> {
        let mut plugin = Conversation::open(output.chunks(piece), is_marked)?;
        let context = Context::new();
        let (count, boards) =
            with_boards(size, |visit| plugin.ask(task, &Problem::new(size), &context, visit));
        Ok(Heard {
            declared: plugin.declared().clone(),
            boards,
            count: count?,
            time: context.reported_time(),
            work: context.reported_work(),
        })
    };
    let is_marked = output.contains(&(MARK as u8));
    let heard = hear(output, usize::MAX, is_marked);
    assert_eq!(hear(output, 3, is_marked), heard);
    if let Ok(mut plugin) = Conversation::open(output.chunks(usize::MAX), is_marked)
        && let Err(fault) = plugin.trace(task, &Problem::new(size), &mut OnBoard(size))
    {
        assert_fit_to_show(&sentence(&fault, &Problem::new(size)));
    }
    match &heard {
        Ok(accepted) => assert_eq!(hear(written(accepted).as_bytes(), usize::MAX, false), heard),
        Err(fault) => assert_fit_to_show(&sentence(fault, &Problem::new(size))),
    }
});

fn written(Heard { declared, boards, count, time, work }: &Heard) -> String {
    let line = |start: &str, words: Vec<&str>| format!("{start} {}", words.join(" "));
    let tasks = TASKS.iter().filter(|(task, _)| declared.does(*task));
    let constraints = CONSTRAINTS.iter().filter(|(kind, _)| declared.honours(*kind));
    let mut lines = vec![
        "queens-plugin 1".to_owned(),
        line("tasks", tasks.map(|(_, word)| *word).collect()),
        line("constraints", constraints.map(|(_, word)| *word).collect()),
        format!("max-size {}", declared.max_size()),
    ];
    lines.extend(declared.work_unit().map(|unit| format!("work-unit {unit}")));
    lines.extend(declared.reports_events().then(|| format!("steps {}", declared.notation().unwrap_or(""))));
    let rest = [
        (declared.is_incomplete(), "incomplete"),
        (declared.order() == Order::Lexicographic, "order lexicographic"),
        (declared.uses_seed(), "uses seed"),
        (declared.uses_threads(), "uses threads"),
        (true, "ready"),
    ];
    lines.extend(rest.iter().filter(|(is_so, _)| *is_so).map(|(_, line)| line.to_string()));
    let board =
        |columns: &Vec<u32>| columns.iter().fold("board".to_owned(), |line, at| format!("{line} {at}"));
    lines.extend(boards.iter().map(board));
    lines.extend(count.map(|count| format!("count {count}")));
    lines.extend(time.map(|time| format!("time {}", time.as_nanos())));
    lines.extend(work.map(|work| format!("work {work}")));
    lines.join("\n") + "\ndone\n"
}
