//! The most that is read or written. Input past a limit is refused before it is stored.

/// The largest n.
pub const MAX_SIZE: u32 = 100_000_000;

/// The most sizes in one range.
pub const MAX_RANGE: u32 = 10_000;

/// The longest instance file, in bytes. Boards and manifests are streamed, and have no such limit.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// The longest row of a manifest, in bytes, and the most that may stand above its header.
pub const MAX_ROW_BYTES: usize = 1 << 20;

/// The most instances in one file.
pub const MAX_INSTANCES: usize = 1_000_000;

/// The longest text of one board, in bytes. The FEN of the largest board fits.
pub const MAX_BOARD_BYTES: u64 = 2 << 30;

/// The most clauses in a CNF. The free board of n = 490 has about this many.
pub const MAX_CLAUSES: u64 = 200_000_000;

/// The largest n whose grid is written. That takes 100 MB.
pub const MAX_GRID_SIZE: u32 = 10_000;
