//! Finds the styles in which a line might start a grid, by the symbols on it and just below it.

use std::cmp::Reverse;

use queens_formats::grid::symbol::{BLOCKED, FREE, NUMBERS, ONE, OTHER, QUEEN, Symbols, ZERO};
use queens_formats::grid::{Spacing, Style, is_rule, line_at};
use queens_formats::text::{after_label, has_word, is_separator, words};

use crate::forms::commonest;

/// How many lines show the symbols of a grid, and how many bytes at most.
const SAMPLE: (usize, usize) = (8, 4096);
/// The most words that are looked at for that. A list of millions of columns is all one line.
const MOST_CELLS: usize = 20_000;
/// The symbols besides `Q` that often stand for a queen.
const USUAL_QUEENS: [u8; 6] = [b'X', b'x', b'*', b'O', b'#', b'@'];
/// The largest size that is looked for in a grid of blanks, if none is known.
const LARGEST_PLACED: usize = 256;

fn style(queens: &[u8], free: &[u8], spacing: Spacing) -> Style {
    Style { spacing, labels: [false; 2], is_abreast: false, symbols: Symbols::new(queens, free, &[]) }
}

pub(in crate::forms) fn plain() -> impl Iterator<Item = Style> {
    let with = |spacing: Spacing| [style(&[QUEEN], b".", spacing), style(&[ONE], &[ZERO], spacing)];
    [Spacing::Packed, Spacing::Spaced].into_iter().flat_map(with)
}

/// The style of a queen that stands alone, with the symbol that it has in `other`, or else `Q`.
pub(in crate::forms) fn lone_queen(other: Option<&Style>) -> Style {
    let plain = style(&[QUEEN], &[], Spacing::Placed { from_end: false });
    Style { symbols: other.unwrap_or(&plain).symbols.clone(), ..plain }
}

pub(in crate::forms) fn has_plain_queen(style: &Style) -> bool {
    style.symbols.is_queen(QUEEN) || style.symbols.is_queen(ONE)
}

pub(in crate::forms) fn has_usual_queen(style: &Style) -> bool {
    style.symbols.is_queen(QUEEN) || USUAL_QUEENS.iter().any(|&symbol| style.symbols.is_queen(symbol))
}

/// The line at the offset `at`, and the next few that could be rows of the same grid.
fn sample(text: &str, at: usize) -> Vec<&str> {
    let (first, mut next) = line_at(text, at);
    let mut lines = vec![first];
    while next < text.len().min(at + SAMPLE.1) && lines.len() < SAMPLE.0 {
        let line;
        (line, next) = line_at(text, next);
        if has_word(after_label(line)) && has_word(after_label(first)) != has_word(after_label(line)) {
            break;
        } else if line
            .contains(|it: char| !is_separator(it) && !"+-=".contains(it) && !('─'..='╿').contains(&it))
        {
            lines.push(line);
        }
    }
    lines
}

/// The symbols of `lines`, each with how often it appears, the commonest first.
fn tally(lines: &[&str], spacing: Spacing) -> Vec<(u8, usize)> {
    let mut counts = [0; 256];
    let mut seen: Vec<u8> = Vec::new();
    let all = lines.iter().flat_map(|line| words(after_label(line))).take(MOST_CELLS);
    let is_decimal = |word: &str| word.len() > 2 && word.contains('.') && word.parse::<f64>().is_ok();
    for word in all.filter(|word| spacing != Spacing::Packed || !has_word(word) && !is_decimal(word)) {
        spacing.symbols(word, |_, symbol| {
            if symbol != OTHER {
                counts[usize::from(symbol)] += 1;
                seen.extend((counts[usize::from(symbol)] == 1).then_some(symbol));
            }
        });
    }
    let mut ranked: Vec<(u8, usize)> = seen.into_iter().map(|it| (it, counts[usize::from(it)])).collect();
    ranked.sort_by_key(|&(_, count)| Reverse(count));
    ranked
}

/// Whether a line with this `tally` is mostly one or two symbols, as a row is.
fn is_row(tally: &[(u8, usize)]) -> bool {
    let all: usize = tally.iter().map(|&(_, count)| count).sum();
    match tally.first() {
        // A list of columns has no number twice.
        Some(&(ZERO, zeros)) if zeros > 1 => 2 * zeros + 1 >= all,
        Some(&(symbol, most)) if is_number(symbol) && most > 1 => {
            symbol.is_ascii_digit() && most > 2 && most + 1 == all
        }
        _ => {
            let signs = || tally.iter().filter(|&&(symbol, _)| !is_number(symbol));
            let is_telling = signs().any(|&(symbol, count)| count > 1 || symbol == QUEEN);
            is_telling && 2 * signs().take(3).map(|&(_, count)| count).sum::<usize>() > all
        }
    }
}

fn is_number(symbol: u8) -> bool {
    symbol.is_ascii_digit() || NUMBERS.contains(&symbol)
}

/// What may be the queen, by the `tally` of a grid and that of its `first` line: `Q` or a chess queen, or else a
/// number, or else any symbol. The commonest is free, unless some cells are blank.
fn queens(tally: &[(u8, usize)], first: &[(u8, usize)], spacing: Spacing) -> Vec<Vec<u8>> {
    let has = |tally: &[(u8, usize)], wanted: u8| tally.iter().any(|&(symbol, _)| symbol == wanted);
    if has(first, QUEEN) {
        return vec![vec![QUEEN]];
    }
    // Each queen may be written as its number.
    let numbered = NUMBERS.iter().any(|&it| has(tally, it)).then(|| [&[ONE][..], &NUMBERS].concat());
    let commonest = first.first().filter(|_| !matches!(spacing, Spacing::Divided { .. }));
    let rarer = tally.iter().filter(|(symbol, _)| commonest.is_none_or(|(free, _)| free != symbol));
    let others = rarer.map(|&(symbol, _)| symbol).filter(|&symbol| symbol != b'.');
    // A board may have no queen at all.
    let is_blank = tally.len() < 2 && tally.iter().all(|(symbol, _)| FREE.contains(symbol));
    let blank = is_blank.then(|| vec![if has(tally, ZERO) { ONE } else { QUEEN }]);
    others.take(4).map(|symbol| vec![symbol]).chain(numbered).chain(blank).collect()
}

/// What may be a free square beside these `queens`: every common symbol, or just one, since another may be a frame.
fn free(tally: &[(u8, usize)], queens: &[u8]) -> Vec<Vec<u8>> {
    let is_free = |&&(symbol, count): &&(u8, usize)| {
        let is_usual = symbol != ZERO && (FREE.contains(&symbol) || BLOCKED.contains(&symbol));
        (count > 2 || is_usual) && symbol != QUEEN && !queens.contains(&symbol)
    };
    let mut all: Vec<u8> = tally.iter().filter(is_free).map(|&(symbol, _)| symbol).collect();
    let singles: Vec<Vec<u8>> = all.iter().take(2).filter(|_| all.len() > 1).map(|&it| vec![it]).collect();
    all.truncate(8);
    // A mark such as `x` may first appear further down.
    let marked = (queens == [QUEEN]).then(|| [&all[..], &BLOCKED].concat());
    [all].into_iter().chain(singles).chain(marked).collect()
}

/// The ends of `lines` at which they may have labels.
fn labels(lines: &[&str]) -> Vec<[bool; 2]> {
    let differ = |mut ends: Vec<Option<&str>>| {
        ends.sort_unstable();
        let is_label = |end: &Option<&str>| {
            end.is_some_and(|end| end.len() < 5 && end.starts_with(|it: char| it.is_ascii_alphanumeric()))
        };
        ends.len() > 1 && ends.iter().all(is_label) && ends.windows(2).all(|pair| pair[0] != pair[1])
    };
    let first = || lines.iter().take(3).map(|line| after_label(line));
    let left = differ(first().map(|line| words(line).next()).collect());
    let right = left && differ(first().map(|line| words(line).last()).collect());
    [[false, false], [true, false], [true, true]]
        .into_iter()
        .take(1 + usize::from(left) + usize::from(right))
        .collect()
}

pub(in crate::forms) fn suggest(text: &str, at: usize) -> Vec<Style> {
    let line = line_at(text, at).0;
    let is_blank = |cell: &str| cell.chars().all(is_separator);
    let mut inner = line.split(['|', '│', '┃', '║', ',', ';', '\t', ']', ')']).skip(1).collect::<Vec<&str>>();
    inner.pop();
    let has_blanks = inner.into_iter().any(is_blank);
    let dividing = if has_blanks { Spacing::dividing(line) } else { Vec::new() };
    let spelled = [Spacing::Packed, Spacing::Spaced].into_iter().filter(|&it| is_row(&tally(&[line], it)));
    let spacings: Vec<Spacing> = spelled.chain(dividing).collect();
    let placed = placed_queens(after_label(line));
    if spacings.is_empty() && placed.is_empty() || is_rule(line) {
        return Vec::new();
    }
    let lines = sample(text, at);
    let mut styles: Vec<Style> = Vec::new();
    for spacing in spacings {
        let (first, tally) = (tally(&[line], spacing), tally(&lines, spacing));
        for queens in queens(&tally, &first, spacing) {
            let styles_with = |free: Vec<u8>| {
                let style = style(&queens, &free, spacing);
                let is_crowded = style.runs(line).iter().map(|[_, marks]| marks).sum::<usize>() > 1;
                let abreast = is_crowded.then(|| Style { is_abreast: true, ..style.clone() });
                [style].into_iter().chain(abreast)
            };
            styles.extend(free(&tally, &queens).into_iter().flat_map(styles_with));
        }
    }
    for queen in placed {
        styles.extend([false, true].map(|from_end| style(&[queen], &[], Spacing::Placed { from_end })));
    }
    let labelled = |labels: [bool; 2]| styles.iter().map(move |style| Style { labels, ..style.clone() });
    labels(&lines).into_iter().flat_map(labelled).collect()
}

/// The symbols that stand once in `line`, and could be a queen among blanks. A digit or a letter among others is
/// more likely part of a list.
fn placed_queens(line: &str) -> Vec<u8> {
    if has_word(line) {
        return Vec::new();
    }
    let tally = tally(&[line], Spacing::Packed);
    let could_be_queen = |symbol: u8| {
        symbol == QUEEN
            || USUAL_QUEENS.contains(&symbol)
            || !symbol.is_ascii()
            || symbol == ONE && tally.len() == 1
    };
    tally
        .iter()
        .filter(|&&(symbol, count)| count == 1 && could_be_queen(symbol))
        .map(|it| it.0)
        .take(3)
        .collect()
}

pub(in crate::forms) fn sizes(style: &Style, text: &str, at: usize) -> Vec<usize> {
    if matches!(style.spacing, Spacing::Placed { .. }) {
        let block = style.block(text, at, LARGEST_PLACED);
        let (scale, marks) = (block.scale(&block.rows), block.rows.iter().flat_map(|row| block.marks(row)));
        let span = marks.map(|mark| scale(mark.column) as usize + 1).max().unwrap_or(0);
        // The queens of a wrong board need not reach from side to side.
        let height =
            text[at..].lines().take(block.rows.len()).take_while(|line| !line.trim().is_empty()).count();
        return vec![span.min(block.rows.len()), height];
    }
    // The width of most rows comes first, so that the odd one out gets the blame. A run with several queens may
    // be several rows.
    let mut runs: Vec<[usize; 2]> =
        sample(text, at).iter().take(3).flat_map(|line| style.runs(line)).collect();
    let widest = runs.iter().map(|&[width, _]| width).max().unwrap_or(0);
    runs.retain(|&[width, _]| width > 1 || widest == 1);
    let mut sizes: Vec<usize> = commonest(runs.iter().map(|&[width, _]| width), 2);
    sizes.extend(
        runs.first()
            .filter(|&&[width, queens]| queens > 1 && width % queens == 0)
            .map(|[width, queens]| width / queens),
    );
    sizes
}
