//! Why a program takes as long as it does: its language, its search, and the functions that it spends on.

use queens_harness::bench::statistics::Ratio;
use queens_harness::bench::{CellSummary, SavedContender};

use crate::Sheet;
use crate::units::{factor, grouped, pace, percent};

/// The most programs that get sentences. The tables have them all.
pub(crate) const MOST_EXPLAINED: usize = 3;
/// Start-up is worth a mention from this share of a time.
const NOTABLE: f64 = 0.2;
/// From this share, the time says little about the code.
pub(super) const OVERWHELMING: f64 = 0.6;

/// A program against the textbook search in its language, on the largest problem that both finished.
#[derive(Clone, Copy)]
pub(crate) struct Split<'a> {
    pub(crate) program: &'a CellSummary<'a>,
    pub(crate) textbook: &'a CellSummary<'a>,
    /// The program's time over the textbook's.
    pub(crate) code: Ratio,
    /// The textbook's time over that of the same search in Rust, if that was timed.
    pub(crate) language: Option<f64>,
}

impl Sheet<'_> {
    pub(crate) fn split(&self, contender: usize) -> Option<Split<'_>> {
        let language = Some(self.results.contenders[contender].language.as_ref()?);
        let splits = self.summary.by_problem().filter_map(|rows| {
            let program = rows.iter().find(|row| row.cell.contender == contender && row.contender.outside)?;
            let is_textbook =
                |it: &SavedContender| it.textbook_of.is_some() && it.language.as_ref() == language;
            let textbook = rows.iter().find(|row| is_textbook(row.contender))?;
            let original = rows.iter().find(|row| {
                !row.contender.outside
                    && textbook.contender.textbook_of.as_ref() == Some(&row.contender.strategy)
            });
            let language = original.and_then(|row| Some(textbook.median()? / row.median()?));
            Some(Split { program, textbook, code: self.summary.ratio(program, textbook)?, language })
        });
        splits.max_by_key(|split| split.program.board.size)
    }

    pub(super) fn on_programs(&self) -> Vec<String> {
        let mut textbooks: Vec<usize> = Vec::new();
        let contenders = &self.results.contenders;
        let all = self.for_each_ranked(|contender| {
            // One thread count speaks for all.
            if contenders[..contender].iter().any(|earlier| earlier.is_twin_of(&contenders[contender])) {
                return None;
            }
            let mut sentences: Vec<String> = Vec::new();
            if let Some(split) = self.split(contender) {
                sentences.push(on_code(&split));
                // What a language costs is said once.
                if !textbooks.contains(&split.textbook.cell.contender) {
                    textbooks.push(split.textbook.cell.contender);
                    sentences.extend(on_language(&split));
                }
            }
            sentences.extend(on_profile(&contenders[contender]));
            (!sentences.is_empty()).then_some(sentences)
        });
        if all.len() > MOST_EXPLAINED {
            return vec![
                "The full tables say how much of each program's time is due to its language.".to_owned(),
            ];
        }
        all.concat()
    }
}

fn on_code(split: &Split) -> String {
    let Split { program: CellSummary { board, label: program, .. }, textbook, code, .. } = split;
    let problem = board.title();
    let startup = match startup_share(split) {
        Some(OVERWHELMING..) => {
            return format!(
                "On {problem}, most of the time of {program} is start-up, so only a larger board can hold it against {}.",
                textbook.label
            );
        }
        Some(share @ NOTABLE..) => format!(", but {} of its time is start-up", percent(share)),
        _ => String::new(),
    };
    let how =
        if code.is_clear() == Some(false) { "is about as fast as".to_owned() } else { pace(code.value) };
    let language = textbook.contender.language.as_deref().unwrap_or_default();
    format!("On {problem}, {program} {how} {}, the textbook search in {language}{startup}.", textbook.label)
}

fn startup_share(Split { program, textbook, .. }: &Split) -> Option<f64> {
    // A program with one size cannot show its start-up, which is then about that of the textbook.
    let startup = program.cell.startup_seconds.or(textbook.cell.startup_seconds)?;
    program.contender.whole_process.then_some(startup / program.median()?)
}

fn on_language(Split { textbook, language, .. }: &Split) -> Option<String> {
    Some(format!(
        "The language alone costs {}: {} takes that much longer than {}, the same search in Rust.",
        factor((*language)?),
        textbook.label,
        textbook.contender.textbook_of.as_ref()?
    ))
}

fn on_profile(program: &SavedContender) -> Option<String> {
    let profile = program.profile.as_ref()?;
    let search = profile.tree.as_ref().and_then(|tree| {
        if profile.follows_tree().is_some() {
            return Some(format!("searches the same tree as {}, and ", tree.strategy));
        }
        let function = profile.search().filter(|function| function.calls > 1 && !function.generator)?;
        Some(format!(
            "calls {} {} times, where the tree of {} has {} nodes, and ",
            function.name,
            grouped(function.calls),
            tree.strategy,
            grouped(tree.nodes())
        ))
    });
    let top = profile.functions.first()?;
    Some(format!(
        "On n = {}, {} {}spends {} of its time{} in {}.",
        profile.size,
        program.strategy,
        search.unwrap_or_default(),
        percent(top.share),
        if program.whole_process { " after start-up" } else { "" },
        top.name
    ))
}
