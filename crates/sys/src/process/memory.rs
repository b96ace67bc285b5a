//! The memory that a program and its children hold, as Linux reports it.
//!
//! Resident memory is measured, and no address-space limit is set, because the JVM and Node reserve
//! many gigabytes that they never touch.

use std::fs;

/// The bytes that the processes below `root` hold now. A page that they share counts once.
pub(super) fn resident(root: u32) -> u64 {
    let processes = descendants(root);
    // To find its share, the kernel walks all the pages of a process. One that is alone is spared that.
    let share = |process| (processes.len() > 1).then(|| bytes(process, "smaps_rollup", "Pss:")).flatten();
    processes
        .iter()
        .filter_map(|&process| share(process).or_else(|| bytes(process, "status", "VmRSS:")))
        .sum()
}

/// The most that one process below `root` has held, or what all hold now if that is more.
pub(super) fn high_water(root: u32) -> u64 {
    let peaks = descendants(root).into_iter().filter_map(|process| bytes(process, "status", "VmHWM:"));
    peaks.fold(resident(root), u64::max)
}

/// A process that has just ended has no such field.
fn bytes(process: u32, file: &str, field: &str) -> Option<u64> {
    let text = fs::read(format!("/proc/{process}/{file}")).ok()?;
    let kibibytes = |line: &str| line.strip_prefix(field)?.split_whitespace().next()?.parse::<u64>().ok();
    Some(String::from_utf8_lossy(&text).lines().find_map(kibibytes)? * 1024)
}

fn descendants(process: u32) -> Vec<u32> {
    let mut found = children(process);
    let mut visited = 0;
    while let Some(&next) = found.get(visited) {
        found.extend(children(next));
        visited += 1;
    }
    found
}

pub(super) fn children(process: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let lists: String =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
    lists.split_whitespace().filter_map(|child| child.parse().ok()).collect()
}
