//! What has been found out about an outside program, beyond its capabilities.

/// What is known of a plugged-in program once it has been prepared.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dossier {
    /// One line that says how it is run and read, if any of that was worked out.
    pub method: Option<String>,
    /// The options that would pin [`method`](Self::method), as the command line takes them.
    pub options: Option<String>,
    /// Sentences that the user should see even if it passes. Its runs may add to them.
    pub notes: Vec<String>,
    /// The one size that it takes.
    pub only_size: Option<u32>,
    /// The largest size that its judge asks for, if it was written for a judge.
    pub judged_up_to: Option<u32>,
    /// Whether its count is only the number of boards that it lists.
    pub counts_by_listing: bool,
    /// Whether it reports the time of one call, though it is started for each.
    pub times_its_call: bool,
    /// The language that it runs as, if there is a textbook solution in that.
    pub language: Option<&'static str>,
    /// If it is such a solution, the built-in strategy that does the same search.
    pub textbook_of: Option<&'static str>,
    /// Whether it could not be prepared, so that every call fails alike.
    pub is_unusable: bool,
}
