//! The library's remedies and notices, in the words of the command line.

use anyhow::anyhow;
use queens::jobs::{Notice, Refusal, Remedy, ThreadRoom, Tip, megabytes};
use queens_core::Error;

use super::progress::rough_time;

/// The part of `--memory` that is kept for the program itself.
pub(crate) const PROCESS_BYTES: u64 = 16_000_000;

pub(crate) const QUICKER: &str =
    "--any is the quickest way to one solution, and `queens count` to their number";
const PLUG_IN: &str = "a --plugin in any language can send its steps, as docs/tracing.md shows";

/// The error of a refusal, with the options that would help.
pub(crate) fn advised(Refusal { error, remedy }: Refusal) -> anyhow::Error {
    let Some(remedy) = remedy else { return error.into() };
    let advice = match remedy {
        Remedy::MoreMemory => {
            let Error::OutOfMemory(need) = error else { return error.into() };
            return anyhow!("--memory is too low: {}", in_all(&need));
        }
        Remedy::MoreTime => {
            return anyhow::Error::from(error)
                .context("too few units were sampled (give a longer --timeout)");
        }
        Remedy::MendProgram(name) => return anyhow::Error::from(error).context(name),
        Remedy::TextTrace => return anyhow!("{error}, so leave out -o"),
        Remedy::Verify => return anyhow!("--audit checks {error}; `queens verify` checks any strategy"),
        Remedy::Strategy(Some(name)) => &format!("use --strategy {name}"),
        Remedy::Strategy(None) => "`queens strategies` lists what each one does",
        Remedy::OneSolution => {
            "`solve --any` finds one solution, and `count --limit 1` says whether there is one"
        }
        Remedy::WholeCount => {
            "this count must be made in one piece, so leave out --estimate, --checkpoint and --shard"
        }
        Remedy::SameWorkload => "leave out --workload, or save a new baseline",
        Remedy::OtherBenchmark => {
            "leave it out, or choose another --workload, another target or none; see `queens strategies`"
        }
        Remedy::SendSteps => PLUG_IN,
        Remedy::NameVariable => "name it with --watch NAME, or see the calls as text with --calls",
        Remedy::ShowCalls => "--calls shows the calls with their arguments",
        Remedy::GiveFile => "--watch and --calls go with one, as in `queens trace 4 solution.py --calls`",
        Remedy::LimitSteps => "use --max-steps in place of --limit",
    };
    anyhow!("{error}; {advice}")
}

pub(crate) fn hint(tip: &Tip) -> String {
    match tip {
        Tip::UseDefault(name) => format!("hint: --strategy {name} is the default here, and probably quicker"),
        Tip::Decide => {
            "hint: --limit 1 only asks whether there is a solution, which can be far quicker".to_owned()
        }
        Tip::ListFewer => QUICKER.to_owned(),
        Tip::LeaveUnsorted => {
            "this strategy has to find every solution before --sorted can print the first".to_owned()
        }
    }
}

pub(crate) fn words(notice: Notice) -> String {
    match notice {
        Notice::Remark(text) | Notice::Doing(text) | Notice::Found(text) => text,
        Notice::TooLarge { faster, slower, need } => {
            let need = in_all(&need);
            format!(
                "--memory is too low for {faster}, so this takes {slower}, which may be far slower: {need}"
            )
        }
        Notice::Cramped(ThreadRoom { threads, wanted, bytes_wanted }) => {
            let need = megabytes(bytes_wanted + PROCESS_BYTES);
            format!("--memory leaves room for {threads} of {wanted} threads; all would need {need}")
        }
        Notice::Resuming { done, units, time } => {
            format!("resuming with {done} of {units} units counted in {}", rough_time(time.as_secs_f64()))
        }
        Notice::Finished(time) => format!("finished in {} over all runs", rough_time(time.as_secs_f64())),
        Notice::Resumable => "the same command resumes from the checkpoint".to_owned(),
        Notice::ThreadsUnused => {
            "warning: --threads has no effect, since none of these strategies declares that it uses threads"
                .to_owned()
        }
    }
}

fn in_all(need: &str) -> String {
    format!("the program itself takes {}, and on top of that {need}", megabytes(PROCESS_BYTES))
}
