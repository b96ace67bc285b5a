//! A search that seeds itself from the clock, as in `srand(time(0))`. That clock counts seconds, so a hundred
//! quick runs would all be the same run.

use crate::languages::code::{Edit, edited};
use crate::languages::{Language, SEED, Source, pattern};

impl Source {
    /// The file with the seed in [`SEED`] in place of the clock's, if it is C or C++ and has one.
    pub fn reseeded(&self) -> Option<Self> {
        let has_getenv = pattern!(r"<(stdlib\.h|cstdlib|iostream|random|bits/stdc\+\+\.h)>");
        if !matches!(self.language, Language::C | Language::Cpp) || !has_getenv.is_match(&self.code) {
            return None;
        }
        let seeding = pattern!(
            r"\b(?:s(?:rand|random|rand48)|seed|mt19937\w*|default_random_engine)\b[^;\n]*?((?:\bstd)?(?:::)?\btime *\( *(?:0|NULL|nullptr) *\))"
        );
        // The GNU C library takes the seed 0 for 1.
        let seed = format!("((unsigned) strtoul(getenv(\"{SEED}\"), 0, 10) + 1)");
        let clocks = seeding.captures_iter(&self.code).filter_map(|found| found.get(1));
        let edits: Vec<Edit> = clocks.map(|clock| (clock.range(), seed.clone())).collect();
        (!edits.is_empty()).then(|| Self::new(self.path.clone(), self.language, edited(&self.text, edits)))
    }
}
