//! A search that seeds itself from the clock, as in `srand(time(0))`. That clock counts seconds, so a hundred
//! quick runs would all be the same run.

use crate::languages::code::{Edit, edited};
use crate::languages::{Language, SEED, Source, pattern};

impl Source {
    /// The program with the seed in [`SEED`] in place of the clock's, if it is C or C++ and has one.
    pub fn reseeded(&self) -> Option<Self> {
        let has_getenv = pattern!(r"<(stdlib\.h|cstdlib|iostream|random|bits/stdc\+\+\.h)>");
        if !matches!(self.language, Language::C | Language::Cpp) || !self.has(has_getenv) {
            return None;
        }
        let seeding = pattern!(
            r"\b(?:s(?:rand|random|rand48)|seed|mt19937\w*|default_random_engine)\b[^;\n]*?((?:\bstd)?(?:::)?\btime *\( *(?:0|NULL|nullptr) *\))"
        );
        // The GNU C library takes the seed 0 for 1.
        let seed = format!("((unsigned) strtoul(getenv(\"{SEED}\"), 0, 10) + 1)");
        let reseed = |file: &Self| {
            let clocks = seeding.captures_iter(&file.code).filter_map(|found| found.get(1));
            edited(&file.text, clocks.map(|clock| (clock.range(), seed.clone())).collect::<Vec<Edit>>())
        };
        self.has(seeding).then(|| self.edited(&reseed))
    }
}
