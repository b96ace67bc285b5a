//! The likely causes of faults, where the answers show them.

/// The likely cause when every board of a listing is the same.
pub const SAME_BOARDS: &str = "Every board is the same, so they probably share one list. Copy the board when you add it to the results.";
