//! Faults and verdicts, in words.

mod coverage;
mod faults;
mod findings;
pub(crate) mod mistakes;
#[cfg(feature = "pages")]
mod papers;

pub use self::coverage::{gave_up_share, not_covered, outline, range, skipped};
pub use self::faults::{error_of, gist, marked, sentence};
pub use self::findings::{explanation, finding_notes, headline, notes};
#[cfg(feature = "pages")]
pub(crate) use self::papers::Told;
#[cfg(feature = "pages")]
pub use self::papers::{write_feedback, write_junit};
