//! What the results say before anything has run.

use std::time::SystemTime;

use queens_core::internal::clock;
use queens_core::{Diagonal, Problem, Square};
use queens_oracle::Fault;

use super::{Contender, Experiment};
use crate::Instance;
use crate::bench::{Build, Cause, Machine, Rejection, Results, SavedContender, SavedProblem, store};

impl Experiment<'_> {
    pub(super) fn empty_results(&self) -> Results {
        Results {
            format: store::FORMAT.to_owned(),
            version: store::VERSION,
            created: humantime::format_rfc3339_seconds(SystemTime::UNIX_EPOCH + clock::since_1970())
                .to_string(),
            complete: false,
            machine: Machine::this(),
            build: Build::this(),
            settings: self.settings.clone(),
            contenders: self.contenders.iter().map(|contender| self.describe(contender)).collect(),
            problems: self.instances.iter().map(describe).collect(),
            cells: Vec::new(),
            pace: Vec::new(),
            remarks: Vec::new(),
        }
    }

    fn describe(&self, contender: &Contender) -> SavedContender {
        let capabilities = contender.solver.capabilities();
        let program = contender.program.as_deref();
        let textbook_of = program.and_then(|program| program.textbook_of);
        let times_its_call = contender.contract().is_some_and(|contract| contract.times_its_call);
        SavedContender {
            strategy: contender.solver.name().to_owned(),
            description: contender.solver.description().to_owned(),
            threads: contender.threads,
            simd: capabilities.uses_vectors().then(|| contender.simd.to_string()),
            symmetry: capabilities.uses_symmetry(),
            outside: capabilities.uses_own_process() && textbook_of.is_none(),
            whole_process: contender.starts_each_time() && !times_its_call,
            incomplete: capabilities.is_incomplete(),
            work_unit: capabilities.work_unit().map(str::to_owned),
            language: program.and_then(|program| program.language).map(str::to_owned),
            textbook_of: textbook_of.map(str::to_owned),
            remembers: false,
            profile: None,
            cannot_run: program.is_some_and(|program| program.routine.is_err()),
            rejection: contender.rejected.as_ref().map(|(fault, problem)| self.rejection(fault, problem)),
            doubts: Vec::new(),
        }
    }

    fn rejection(&self, fault: &Fault, problem: &Problem) -> Rejection {
        let ending = self.ending(fault, problem);
        let cause = match fault {
            Fault::Lookup => Cause::Lookup,
            _ => Cause::of(ending.status).unwrap_or(Cause::Failed),
        };
        Rejection { cause, problem: problem.to_string(), detail: ending.detail }
    }
}

fn describe(instance: &Instance) -> SavedProblem {
    let Instance { name, is_size, label, problem, set, .. } = instance;
    SavedProblem {
        name: name.clone(),
        size: problem.size(),
        given_as_size: Some(*is_size),
        constraints: (!problem.is_free()).then(|| fingerprint(problem)),
        set: set.clone(),
        check: None,
        searched: false,
        parameters: label.parameters.clone(),
    }
}

/// FNV-1a over the constraints as 64-bit words. Saved baselines depend on it: it must not change.
pub(super) fn fingerprint(problem: &Problem) -> String {
    let square = |it: &Square| u64::from(it.row()) << 32 | u64::from(it.column());
    let diagonal = |it: &Diagonal| 2 * it.index() + u64::from(matches!(it, Diagonal::Sum(_)));
    let queens = problem.queens().iter().map(square).chain([u64::MAX]);
    let blocked = problem.blocked().iter().map(square).chain([u64::MAX]);
    let words = queens.chain(blocked).chain(problem.excluded_diagonals().iter().map(diagonal));
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", words.flat_map(u64::to_le_bytes).fold(0xcbf2_9ce4_8422_2325, step))
}
