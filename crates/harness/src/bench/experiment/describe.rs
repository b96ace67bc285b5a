//! What the results say of each contender and each instance.

use queens_core::{Problem, Square};

use super::Contender;
use crate::Instance;
use crate::bench::{Board, SavedContender};

impl Contender {
    pub(super) fn describe(&self) -> SavedContender {
        let capabilities = self.solver.capabilities();
        let dossier = self.solver.dossier().unwrap_or_default();
        SavedContender {
            strategy: self.solver.name().to_owned(),
            description: self.solver.description().to_owned(),
            threads: self.threads,
            simd: capabilities.uses_vectors().then(|| self.simd.to_string()),
            symmetry: capabilities.uses_symmetry(),
            outside: capabilities.uses_own_process() && dossier.textbook_of.is_none(),
            whole_process: self.starts_each_time() && !dossier.times_its_call,
            incomplete: capabilities.is_incomplete(),
            work_unit: capabilities.work_unit().map(str::to_owned),
            language: dossier.language.map(str::to_owned),
            textbook_of: dossier.textbook_of.map(str::to_owned),
            remembers: false,
            profile: None,
        }
    }

    /// Whether it is an outside program that is started for each call.
    pub(super) fn starts_each_time(&self) -> bool {
        let capabilities = self.solver.capabilities();
        capabilities.uses_own_process() && !capabilities.keeps_process()
    }
}

pub(super) fn describe(instance: &Instance) -> Board {
    let Instance { name, label, problem, set, .. } = instance;
    let constraints = (!problem.is_free()).then(|| fingerprint(problem));
    let parameters = label.parameters.clone();
    Board { name: name.clone(), size: problem.size(), constraints, set: set.clone(), check: None, parameters }
}

/// FNV-1a over the constraints as 64-bit words. Saved baselines depend on it: it must not change.
pub(super) fn fingerprint(problem: &Problem) -> String {
    let word = |square: &Square| u64::from(square.row()) << 32 | u64::from(square.column());
    let diagonals = problem.excluded_diagonals().iter();
    let words = (problem.queens().iter().map(word).chain([u64::MAX]))
        .chain(problem.blocked().iter().map(word).chain([u64::MAX]))
        .chain(
            diagonals.map(|line| 2 * line.index() + u64::from(matches!(line, queens_core::Diagonal::Sum(_)))),
        );
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", words.flat_map(u64::to_le_bytes).fold(0xcbf2_9ce4_8422_2325, step))
}
