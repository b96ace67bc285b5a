//! Instance files. The first byte gives the options. An instance that is accepted is written in every format
//! and read back: as the same problem, or from a grid as one that allows the same squares.

#![no_main]

use queens_core::{Problem, Square};
use queens_formats::{ExportFormat, FirstDiagonals, InstanceFormat, InstanceReader};
use queens_sys::decode::read_text;

const FORMATS: [&str; 7] = ["grid", "uva", "holes", "param", "json", "fen", "squares"];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&options, bytes)) = data.split_first() else { return };
    let format: Option<InstanceFormat> =
        usize::from(options & 15).checked_sub(9).map(|index| FORMATS[index].parse().unwrap());
    let first_diagonals = ["all", "1", ""][usize::from(options >> 4) % 3].parse().ok();
    let text = read_text(bytes, u64::MAX).unwrap();
    let instances = InstanceReader { format, first_diagonals }.read(&text);
    assert!(!instances.is_empty());
    for error in instances.iter().filter_map(|instance| instance.as_ref().err()) {
        assert!(error.place.line <= text.split('\n').count() as u64 && error.message.len() < 2000, "{error}");
    }
    for problem in instances.iter().flatten().take(3) {
        for format in [ExportFormat::Json, ExportFormat::Param, ExportFormat::Dzn] {
            assert_eq!(rewritten(problem, format), *problem);
        }
        if problem.blocked().is_empty()
            && problem.excluded_diagonals().is_empty()
            && (2..=64).contains(&problem.size())
        {
            assert_eq!(rewritten(problem, ExportFormat::Fen), *problem);
        }
        if (1..=16).contains(&problem.size()) {
            for format in [ExportFormat::Grid, ExportFormat::Uva] {
                assert_eq!(allowed(&rewritten(problem, format)), allowed(problem));
            }
        }
    }
});

fn rewritten(problem: &Problem, format: ExportFormat) -> Problem {
    let mut text: Vec<u8> = Vec::new();
    format.write_all([problem], &mut text).unwrap();
    let reader = InstanceReader { format: None, first_diagonals: Some(FirstDiagonals::All) };
    let [again] = reader.read(str::from_utf8(&text).unwrap()).try_into().unwrap();
    again.unwrap()
}

fn allowed(problem: &Problem) -> (u32, Vec<Square>) {
    let row = |row: u32| problem.allowed_columns(row).map(move |column| Square::new(row, column));
    (problem.size(), (0..problem.size()).flat_map(row).collect())
}
