//! The most that is read or written. Input past a limit is refused before it is stored.

/// The largest n.
pub const MAX_SIZE: u32 = 100_000_000;

/// The longest instance file or manifest, in bytes. Boards are streamed, and have no such limit.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// The most instances in one file.
pub const MAX_INSTANCES: usize = 1_000_000;
