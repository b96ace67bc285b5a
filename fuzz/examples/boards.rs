//! Files of boards, as `check` reads them. The first byte gives the options. A board that is accepted is
//! written in every format and read back the same, and no text hides a wrong board that follows it.

#![no_main]

use queens_core::Flow;
use queens_formats::{BoardFormat, BoardWriter};
use queens_reading::{BoardReader, Family};

const FORMATS: [BoardFormat; 5] =
    [BoardFormat::Grid, BoardFormat::Json, BoardFormat::Columns, BoardFormat::Algebraic, BoardFormat::Fen];
const FAMILIES: [Family; 6] =
    [Family::Grid, Family::Json, Family::Columns, Family::Pairs, Family::Algebraic, Family::Fen];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&options, text)) = data.split_first() else { return };
    let options = usize::from(options);
    let reader = BoardReader {
        size: [None, Some(4), Some(1), Some(8)][options & 3],
        base: [None, None, Some(0), Some(1)][options >> 2 & 3],
        family: (options >> 4).checked_sub(10).map(|index| FAMILIES[index]),
    };
    let found = read(reader, text);
    for board in found.iter().flatten().take(3).filter(|board| board.len() <= 40) {
        let size = board.len() as u32;
        for format in FORMATS {
            let mut writer = BoardWriter::new(Vec::new(), format, size);
            writer.write(board).unwrap();
            let (written, reader) = (writer.finish().unwrap(), BoardReader::default());
            let again = read(BoardReader { base: Some(0), size: Some(size), ..reader }, &written);
            assert!(again == [Some(board.clone())] || !is_solution(board) && is_rejected(&again), "{format}");
            if is_solution(board) {
                assert_eq!(read(reader, &written), again, "{format}");
            }
        }
    }
    // A byte-order mark would make other characters of what is added.
    if reader.family.is_none() && !is_rejected(&found) && str::from_utf8(text).is_ok() {
        for wrong in [
            "2 3 1 0",
            "..Q.\n...Q\n.Q..\nQ...",
            "(0,2) (1,3) (2,1) (3,0)",
            "[0, 1, 2, 3]",
            "2Q1/3Q/1Q2/Q3",
            "c4 d3 b2 a1",
        ] {
            let longer = [text, b"\n\n", wrong.as_bytes()].concat();
            assert!(is_rejected(&read(reader, &longer)), "{wrong}");
        }
    }
});

/// Each board, and `None` for each fault.
fn read(reader: BoardReader, text: &[u8]) -> Vec<Option<Vec<u32>>> {
    let mut found: Vec<Option<Vec<u32>>> = Vec::new();
    let ended = reader.read(text, &mut |board| {
        if let Ok(columns) = board.columns {
            assert!(columns.len() == board.size as usize && columns.iter().all(|&at| at < board.size));
        }
        found.push(board.columns.ok().map(<[u32]>::to_vec));
        Flow::Continue(())
    });
    found.extend(ended.err().map(|_| None));
    found
}

fn is_rejected(found: &[Option<Vec<u32>>]) -> bool {
    found.iter().any(|board| !board.as_deref().is_some_and(is_solution))
}

fn is_solution(board: &[u32]) -> bool {
    let attacks =
        |row: usize, above: usize| [0, row - above].contains(&(board[row].abs_diff(board[above]) as usize));
    (0..board.len()).all(|row| (0..row).all(|above| !attacks(row, above)))
}
