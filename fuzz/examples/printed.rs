//! What a plugged-in program prints. Two bytes give n and the options. Then come its outputs for n = 4, 5 and
//! 6, from which a reading is learned, and for n, with form feeds between them. A lone output is that of a
//! program whose size is fixed.
//!
//! These forms have no writer. So the boards or the count that were accepted are written in a plain form, and
//! the reading of a program that prints that form must read them back the same.

#![no_main]

use std::sync::LazyLock;

use queens_core::Problem;
use queens_fuzz::{assert_fit_to_show, with_boards};
use queens_programs::replay::{MARK, Reader, answer_of_call};
use queens_programs::{Answer, Family, Settings, TaskName};

static LISTER: LazyLock<Reader> = LazyLock::new(|| {
    let boards = [vec![1, 3, 0, 2], vec![0, 2, 4, 1, 3], vec![1, 3, 5, 0, 2, 4]];
    learn(&boards.map(|board| grids(&[board]).into_bytes()), &task(TaskName::Any))
});
static COUNTER: LazyLock<Reader> =
    LazyLock::new(|| learn(&["2\n", "10\n", "4\n"].map(Vec::from), &task(TaskName::Count)));

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [size, options, rest @ ..] = data else { return };
    let (size, options) = (u32::from(size & 15), usize::from(*options));
    let families =
        [Family::Grid, Family::Json, Family::Columns, Family::Pairs, Family::Algebraic, Family::Fen];
    let settings = Settings {
        task: [None, Some(TaskName::List), Some(TaskName::Count), Some(TaskName::Any)][options & 3],
        base: [None, None, Some(0), Some(1)][options >> 2 & 3],
        board_format: (options >> 4).checked_sub(10).map(|index| families[index]),
        ..Settings::default()
    };
    let answer = if options & 4 == 0 { Answer::Returned } else { Answer::Printed };
    let unmarked = |output: &[u8]| match output.contains(&(MARK as u8)) {
        true => answer_of_call(output, answer).unwrap_or_default(),
        false => output.to_vec(),
    };
    let outputs: Vec<Vec<u8>> = rest.splitn(4, |&byte| byte == b'\x0c').map(unmarked).collect();
    if let [output] = &outputs[..] {
        if let Some((size, reader)) = Reader::of_fixed_size(output, size.max(1), &settings) {
            check(&reader, output, size);
        }
    } else {
        let reader = learn(&outputs, &settings);
        outputs.iter().zip([4, 5, 6, size]).for_each(|(output, size)| check(&reader, output, size));
    }
});

fn check(reader: &Reader, output: &[u8], size: u32) {
    let read = |reader: &Reader, output: &[u8]| {
        with_boards(size, |visit| reader.read(output, &Problem::new(size), visit))
    };
    let answer = read(reader, output);
    match &answer {
        (Ok(Some(count)), _) => assert_eq!(read(&COUNTER, format!("{count}\n").as_bytes()).0, answer.0),
        // No grid shows the board of no squares.
        (Ok(None), _) if size == 0 => {}
        (Ok(None), boards) => assert_eq!(read(&LISTER, grids(boards).as_bytes()), answer),
        (Err(fault), _) => assert_fit_to_show(&queens_report::verdicts::sentence(fault, &Problem::new(size))),
    }
}

fn task(task: TaskName) -> Settings {
    Settings { task: Some(task), ..Settings::default() }
}

fn learn(outputs: &[Vec<u8>], settings: &Settings) -> Reader {
    let runs: Vec<(Problem, &[u8])> =
        (4..=6).map(Problem::new).zip(outputs.iter().map(Vec::as_slice)).collect();
    Reader::learn(&runs, settings)
}

fn grids(boards: &[Vec<u32>]) -> String {
    let grid = |board: &Vec<u32>| -> String {
        let row = |&at: &u32| {
            format!("{}Q{}\n", ".".repeat(at as usize), ".".repeat(board.len() - 1 - at as usize))
        };
        board.iter().map(row).collect()
    };
    boards.iter().map(|board| grid(board) + "\n").collect()
}
