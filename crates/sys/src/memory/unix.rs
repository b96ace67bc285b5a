//! The calls to a Unix system. None allocates or takes a lock of the standard library.

#![allow(unsafe_code, reason = "operating system calls")]

/// Has the system's allocator hold little more than is in use. Left alone, glibc's reserves 64 MB of
/// addresses for each thread, and keeps freed blocks of up to 32 MB.
pub(super) fn be_frugal() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the calls take no pointers.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 << 20);
    }
}

/// Whether `ulimit -v` is set. Every program that is started inherits it.
pub fn is_memory_capped() -> bool {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the pointer is to a local.
    unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut limit) == 0 && limit.rlim_cur != libc::RLIM_INFINITY }
}

pub(super) fn write_error(text: &str) {
    // SAFETY: the pointer and the length are those of `text`.
    unsafe { libc::write(libc::STDERR_FILENO, text.as_ptr().cast(), text.len()) };
}

/// Ends the process without running the destructors of this thread, which may allocate.
pub(super) fn exit(status: u8) -> ! {
    // SAFETY: the call takes no pointers.
    unsafe { libc::_exit(status.into()) }
}
