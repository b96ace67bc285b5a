//! Seeded fuzzing: the readers get damaged samples, and must neither panic nor break their promises.

use queens_core::{Flow, Problem};
use queens_formats::{
    FirstDiagonals, InstanceFormat, InstanceReader, SatAnswer, read_manifest, read_sat_answer,
};
use queens_reading::{BoardReader, Family};
use queens_sys::decode::read_text;
use strum::VariantNames;

const ROUNDS: u64 = 4000;

const SAMPLES: [&str; 16] = [
    "Title\n.Q..\n...Q\nQ..#\n..Q.\n\n. ♛\n* .\n",
    "Title,,,\n,Q,,\n,,,\n\t\tx\t\n\"\";;;\n",
    "2\n.*\n..\n1\n.\n0\n",
    "4 2\n0 1\n3 3\n2 0\n0 0\n",
    "$ a\nletting n be 4 /* b */\ninit = [| 0,1 |];\nblocks = {(1,2)}\nnumdiags = 1\ndiags = [[3,1],\n]",
    r#"[{"version":1,"n":4,"queens":[[0,1]],"excluded_diagonals":{"sum":[2]}}, {"n":2,"blocked":[[1,1]]}]"#,
    "1Q2/3Q/Q3/2Q1 w - - 0 1\n4/4/4/4\n",
    "[['.Q..', '...Q',\n 'Q...', '..Q.'], [['.','Q'],['Q','.']], []]",
    "Solution 1:\n+-+-+-+-+\n| |Q| | |\n| | | |Q|\n|Q| | | |\n| | |Q| |\n----\n",
    "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n1\n",
    "q = [2, 4, 1, 3];\n----------\n(3, 1, 4, 2) [2 4 1 3 ]\n",
    "b4 d3 a2 c1\naa27 A1\n",
    "0\n",
    "s SATISFIABLE\nv -1 2 8\nv 9 15 0\n",
    "SAT\n2 8 9 15 0\n",
    "file\tfirst_diagonals\tsolvable\n\"a\"\t3\t1\n\nb\t\t0\n",
];

const SCRAPS: [&str; 12] = [
    "4294967295",
    "4294967296",
    "18446744073709551615",
    "-1",
    "0",
    "\r",
    "\x1b[",
    "♕",
    "\u{feff}",
    "\u{a0}",
    "\0",
    "\n\n",
];

fn damaged(seed: u64) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut bytes: Vec<u8> = random.choice(SAMPLES).unwrap().into();
    for _ in 0..random.usize(1..6) {
        let start = random.usize(..=bytes.len());
        let end = bytes.len().min(start + random.usize(..4));
        let donor = random.choice(SAMPLES).unwrap().as_bytes();
        let patch: Vec<u8> = match random.u8(..5) {
            0 => Vec::new(),
            1 => vec![random.u8(..)],
            2 => random.choice(SCRAPS).unwrap().into(),
            3 => bytes[start..end].repeat(random.usize(2..9)),
            _ => donor[random.usize(..donor.len())..].iter().take(random.usize(1..20)).copied().collect(),
        };
        bytes.splice(start..end, patch);
    }
    bytes
}

/// No format, then each one in turn.
fn format<T: VariantNames + std::str::FromStr>(turn: u64) -> Option<T> {
    T::VARIANTS.get(turn as usize % (2 * T::VARIANTS.len()))?.parse().ok()
}

#[test]
fn an_instance_reader_answers_or_points_into_the_text() {
    for seed in 0..ROUNDS {
        let text = read_text(&damaged(seed)[..], u64::MAX).unwrap();
        let reader = InstanceReader {
            format: format::<InstanceFormat>(seed),
            first_diagonals: Some(FirstDiagonals::All),
        };
        let instances = reader.read(&text);
        assert!(!instances.is_empty(), "{text:?}");
        let rows = read_manifest(&text).unwrap_or_else(|error| vec![Err(error)]);
        for error in
            instances.into_iter().filter_map(Result::err).chain(rows.into_iter().filter_map(Result::err))
        {
            assert!(error.place.line <= text.split('\n').count() as u64, "{text:?}: {error}");
        }
    }
}

/// Hands over one byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl std::io::Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn a_board_fits_its_size_however_the_bytes_arrive() {
    let mut boards = 0;
    for seed in 0..ROUNDS {
        let bytes = damaged(seed);
        let size = [None, None, None, Some(4), Some(0), Some(1), Some(2)][seed as usize % 7];
        let reader = BoardReader {
            size,
            family: format::<Family>(seed),
            base: [None, Some(0), Some(1)][seed as usize % 3],
        };
        let fits =
            |columns: &[u32], n: u32| columns.len() == n as usize && columns.iter().all(|&column| column < n);
        let mut read = |source: &mut dyn std::io::Read| {
            let mut found = String::new();
            let end = reader.read(source, &mut |board| {
                assert!(
                    board.columns.ok().is_none_or(|columns| fits(columns, board.size)),
                    "{}",
                    bytes.escape_ascii()
                );
                boards += usize::from(board.columns.is_ok());
                found += &format!("{board:?}");
                Flow::Continue(())
            });
            format!("{found}{end:?}")
        };
        assert_eq!(read(&mut &bytes[..]), read(&mut Trickle(&bytes)), "{}", bytes.escape_ascii());
        if let Some(Ok(SatAnswer::Board(columns))) =
            read_sat_answer(&read_text(&bytes[..], u64::MAX).unwrap(), &Problem::new(4))
        {
            assert!(fits(&columns, 4), "{}", bytes.escape_ascii());
        }
    }
    assert!(boards > 50, "the damage leaves too few boards to test");
}
