//! The memory that a program and its children hold, as Linux reports it.
//!
//! Resident memory is measured, and no address-space limit is set, because the JVM and Node reserve
//! many gigabytes that they never touch.

use std::fs;

/// The bytes that the processes below `root` hold now.
pub(super) fn resident(root: u32) -> u64 {
    total(root, "VmRSS:")
}

/// The sum of the most that each process below `root` has held.
pub(super) fn high_water(root: u32) -> u64 {
    total(root, "VmHWM:")
}

fn total(root: u32, field: &str) -> u64 {
    let mut unvisited = children(root);
    let mut kibibytes: u64 = 0;
    while let Some(process) = unvisited.pop() {
        // A process that has just ended holds nothing.
        let status = fs::read(format!("/proc/{process}/status")).unwrap_or_default();
        let value = |line: &str| line.strip_prefix(field)?.split_whitespace().next()?.parse::<u64>().ok();
        kibibytes += String::from_utf8_lossy(&status).lines().find_map(value).unwrap_or(0);
        unvisited.extend(children(process));
    }
    kibibytes * 1024
}

pub(super) fn children(process: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let lists: String =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
    lists.split_whitespace().filter_map(|child| child.parse().ok()).collect()
}
