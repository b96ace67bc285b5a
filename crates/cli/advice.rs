//! The library's remedies, in the words of the command line.

use anyhow::anyhow;
use queens_core::Error;

use super::status::remark;
use crate::auto::Choice;
use crate::divided::{Room, megabytes};
use crate::refusal::{Refusal, Remedy};

/// The part of `--memory` that is kept for the program itself.
pub(crate) const PROCESS_BYTES: u64 = 16_000_000;

impl From<Refusal> for anyhow::Error {
    fn from(Refusal { error, remedy }: Refusal) -> Self {
        match (remedy, error) {
            (Some(Remedy::MoreMemory), Error::OutOfMemory(need)) => {
                anyhow!("--memory is too low: {}", in_all(&need))
            }
            (Some(Remedy::Strategy(Some(name))), error) => anyhow!("{error}; use --strategy {name}"),
            (Some(Remedy::Strategy(None)), error) => {
                anyhow!("{error}; `queens strategies` lists what each one does")
            }
            (Some(Remedy::OneSolution), error) => {
                anyhow!(
                    "{error}; `solve --any` finds one solution, and `count --limit 1` says whether there is one"
                )
            }
            (Some(Remedy::WholeCount), error) => {
                anyhow!(
                    "{error}; this count must be made in one piece, so leave out --estimate, --checkpoint and --shard"
                )
            }
            (_, error) => error.into(),
        }
    }
}

fn in_all(need: &str) -> String {
    format!("the program itself takes {}, and on top of that {need}", megabytes(PROCESS_BYTES))
}

/// Says so if `--memory` has ruled out a faster strategy.
pub(crate) fn remark_on_choice(Choice { solver, too_large, .. }: &Choice) {
    if let Some((faster, need)) = too_large {
        let (slower, need) = (solver.name(), in_all(need));
        remark(&format!(
            "--memory is too low for {faster}, so this takes {slower}, which may be far slower: {need}"
        ));
    }
}

/// Says so if `--memory` holds some threads back.
pub(crate) fn remark_on(Room { threads, all: (all, bytes) }: Room) {
    if threads < all {
        let need = megabytes(bytes + PROCESS_BYTES);
        remark(&format!("--memory leaves room for {threads} of {all} threads; all would need {need}"));
    }
}
