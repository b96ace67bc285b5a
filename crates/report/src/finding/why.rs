//! Why a program takes as long as it does: its language, its search, and the functions that it spends on.

use queens_harness::bench::statistics::Ratio;
use queens_harness::bench::{Profile, Row, SavedContender};

use crate::Sheet;
use crate::units::{factor, grouped, percent};

/// The most programs that get sentences. The tables have them all.
pub(crate) const MOST_EXPLAINED: usize = 3;
/// Start-up is worth a mention from this share of a time.
const NOTABLE: f64 = 0.2;
/// From this share, the time says little about the code.
const OVERWHELMING: f64 = 0.6;

/// A program against the textbook search in its language, on the largest problem that both finished.
pub(crate) struct Split<'a> {
    pub(crate) program: &'a Row<'a>,
    pub(crate) textbook: &'a Row<'a>,
    /// The program's time over the textbook's.
    pub(crate) code: Ratio,
    /// The textbook's time over that of the same search in Rust, if that was timed.
    pub(crate) language: Option<f64>,
}

impl Sheet<'_> {
    pub(crate) fn split(&self, contender: usize) -> Option<Split<'_>> {
        let language = Some(self.summary.results.contenders[contender].language.as_ref()?);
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
        let results = self.summary.results;
        let mut languages: Vec<usize> = Vec::new();
        let explain = |contender: usize| {
            let (split, profile) = (self.split(contender), results.contenders[contender].profile.as_ref());
            let is_new = |split: &&Split| !languages.contains(&split.textbook.cell.contender);
            let new = split.as_ref().filter(is_new);
            languages.extend(new.map(|split| split.textbook.cell.contender));
            let profile = profile.and_then(|profile| on_profile(&results.contenders[contender], profile));
            Vec::from_iter(
                [split.as_ref().map(on_code), new.and_then(on_language), profile].into_iter().flatten(),
            )
        };
        let all: Vec<Vec<String>> =
            self.summary.compared().into_iter().map(explain).filter(|it| !it.is_empty()).collect();
        if all.len() > MOST_EXPLAINED {
            return vec![
                "The full tables say how much of each program's time is due to its language.".to_owned(),
            ];
        }
        all.concat()
    }
}

fn on_code(Split { program, textbook, code, .. }: &Split) -> String {
    let how = match code.is_clear() {
        Some(false) => "is about as fast as".to_owned(),
        _ if code.value > 1.0 => format!("takes {} as long as", factor(code.value)),
        _ => format!("is {} as fast as", factor(1.0 / code.value)),
    };
    // A program with one size cannot show its start-up, which is then about that of the textbook.
    let startup = program.cell.startup_seconds.or(textbook.cell.startup_seconds).zip(program.median());
    let startup = startup.map(|(start, all)| (start / all).min(1.0));
    let startup = startup.filter(|&share| program.contender.whole_process && share >= NOTABLE);
    if startup >= Some(OVERWHELMING) {
        return format!(
            "On {}, most of the time of {} is start-up, so only a larger board can hold it against {}.",
            program.board.title(),
            program.label,
            textbook.label
        );
    }
    format!(
        "On {}, {} {how} {}, the textbook search in {}{}.",
        program.board.title(),
        program.label,
        textbook.label,
        textbook.contender.language.as_deref().unwrap_or_default(),
        startup.map(|share| format!(", but {} of its time is start-up", percent(share))).unwrap_or_default()
    )
}

fn on_language(Split { textbook, language, .. }: &Split) -> Option<String> {
    Some(format!(
        "The language accounts for {}: that is {} against {}, the same search in Rust.",
        factor((*language)?),
        textbook.label,
        textbook.contender.textbook_of.as_ref()?
    ))
}

fn on_profile(program: &SavedContender, profile: &Profile) -> Option<String> {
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
