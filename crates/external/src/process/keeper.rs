//! A small process between `queens` and a program, which sees to it that nothing is left running.
//!
//! ```text
//! queens ──lifeline── keeper ── program ── its children
//! ```
//!
//! The lifeline is a socket. The kernel closes it however `queens` ends, SIGKILL included. When it
//! closes, or when the program exits, the keeper kills the program's process group. On Linux it also
//! adopts every orphan below it, so that it finds those that left the group. Its last act is to send
//! back how the program ended.
//!
//! The keeper is a fork of a threaded process that never calls `exec`, so its code must not allocate,
//! lock or panic.

#![allow(unsafe_code, reason = "operating system calls")]

use std::ffi::{CStr, c_int};
use std::io::{self, Read};
use std::net::Shutdown;
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{mem, ptr};

use super::Exit;

/// Where the keeper has its end of the lifeline. It closes every other descriptor.
const LIFELINE: RawFd = 0;

/// The wait status, the running time in nanoseconds and the peak memory in bytes.
type Report = [[u8; 8]; 3];

/// Our end of the lifeline.
pub(super) struct Keeper(UnixStream);

impl Keeper {
    /// Starts `command` below a keeper. The child is the keeper, with the program's pipes.
    pub(super) fn spawn(mut command: Command) -> io::Result<(Self, Child)> {
        let (ours, theirs) = UnixStream::pair()?;
        // SAFETY: `split` makes only calls that are allowed between fork and exec.
        unsafe { command.pre_exec(move || split(theirs.as_raw_fd())) };
        Ok((Self(ours), command.spawn()?))
    }

    /// Kills the program and all that it started.
    pub(super) fn kill(&self) {
        // This fails only if the keeper has already finished.
        let _ = self.0.shutdown(Shutdown::Write);
    }

    /// How the program ended, if it does within `patience`.
    pub(super) fn wait(&self, child: &mut Child, patience: Duration) -> io::Result<Option<Exit>> {
        let mut report = Report::default();
        self.0.set_read_timeout(Some(patience))?;
        let received = (&self.0).read_exact(report.as_flattened_mut());
        if received.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock) {
            return Ok(None);
        }
        let own_status = child.wait()?;
        let [status, nanoseconds, peak_memory] = report.map(u64::from_ne_bytes);
        // Without a report the keeper itself was killed, and took the program with it.
        let status = received.map_or(own_status, |()| ExitStatus::from_raw(status as c_int));
        Ok(Some(Exit { status, time: Duration::from_nanos(nanoseconds), peak_memory }))
    }
}

/// Forks. Returns in the new process, which goes on to become the program.
fn split(lifeline: RawFd) -> io::Result<()> {
    // SAFETY: these are plain system calls with no pointers but a static string, and the calling
    // process has one thread.
    unsafe {
        // A session of its own keeps the terminal's signals and its keyboard away from the program.
        libc::setsid();
        #[cfg(target_os = "linux")]
        {
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1);
            // Under another name, it survives `killall -9 queens`.
            libc::prctl(libc::PR_SET_NAME, c"keeper".as_ptr());
        }
        let start = Instant::now();
        match libc::fork() {
            -1 => Err(io::Error::last_os_error()),
            0 => {
                libc::setpgid(0, 0);
                #[cfg(target_os = "linux")]
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
                Ok(())
            }
            program => {
                // Either process may run first, and the group must exist before it is killed.
                libc::setpgid(program, program);
                libc::dup2(lifeline, LIFELINE);
                close_from(LIFELINE + 1);
                let report = keep(program, start);
                libc::write(LIFELINE, report.as_ptr().cast(), size_of::<Report>());
                libc::_exit(0)
            }
        }
    }
}

fn close_from(first: RawFd) {
    // SAFETY: the keeper never returns to the code that owned these descriptors.
    unsafe {
        #[cfg(target_os = "linux")]
        if libc::syscall(libc::SYS_close_range, first, c_int::MAX, 0) == 0 {
            return;
        }
        for descriptor in first..libc::sysconf(libc::_SC_OPEN_MAX).clamp(1 << 10, 1 << 16) as RawFd {
            libc::close(descriptor);
        }
    }
}

/// Waits until the program exits or the lifeline closes, and then kills whatever is left.
fn keep(program: libc::pid_t, start: Instant) -> Report {
    extern "C" fn wake(_: c_int) {}

    // SAFETY: all zeros is a valid value of these C structures, and each pointer is to a local.
    unsafe {
        // Signals stay blocked outside `pselect`, so an exit cannot slip in just before it.
        let mut signals: libc::sigset_t = mem::zeroed();
        libc::sigfillset(&mut signals);
        libc::sigprocmask(libc::SIG_SETMASK, &signals, ptr::null_mut());
        libc::sigdelset(&mut signals, libc::SIGCHLD);
        libc::signal(libc::SIGCHLD, wake as extern "C" fn(c_int) as libc::sighandler_t);

        let (mut status, mut usage): (c_int, libc::rusage) = mem::zeroed();
        loop {
            match libc::wait4(-1, &mut status, libc::WNOHANG, &mut usage) {
                0 => {}
                ended if ended == program || ended == -1 => break,
                _orphan => continue,
            }
            let mut readable: libc::fd_set = mem::zeroed();
            libc::FD_SET(LIFELINE, &mut readable);
            let none = ptr::null_mut();
            if libc::pselect(LIFELINE + 1, &mut readable, none, none, ptr::null(), &signals) > 0 {
                libc::kill(program, libc::SIGKILL);
                libc::wait4(program, &mut status, 0, &mut usage);
                break;
            }
        }
        let time = start.elapsed();

        libc::kill(-program, libc::SIGKILL);
        // Each death may hand us new orphans.
        while kill_children() && libc::wait(ptr::null_mut()) > 0 {}

        let unit: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        [status as u64, time.as_nanos() as u64, usage.ru_maxrss as u64 * unit].map(u64::to_ne_bytes)
    }
}

/// Kills the children that Linux lists for this process. Returns whether there were any.
fn kill_children() -> bool {
    let mut list = [0u8; 4096];
    // SAFETY: the path is a C string, and `read` is given the buffer's own length.
    let length = unsafe {
        let file = libc::open(c"/proc/thread-self/children".as_ptr(), libc::O_RDONLY);
        let length = libc::read(file, list.as_mut_ptr().cast(), list.len());
        libc::close(file);
        usize::try_from(length).unwrap_or(0)
    };
    let mut killed = false;
    // A space ends each number, so one that the buffer cut short is left for the next round.
    let words = str::from_utf8(&list[..length]).unwrap_or_default().split_inclusive(' ');
    for child in words.filter_map(|word| word.strip_suffix(' ')?.parse().ok()) {
        // SAFETY: no pointers. The number cannot be reused until we have waited for it.
        killed |= unsafe { libc::kill(child, libc::SIGKILL) } == 0;
    }
    killed
}

/// For example, `was killed by signal 11 (SIGSEGV): segmentation fault`.
pub(super) fn describe_signal(status: ExitStatus) -> Option<String> {
    // SAFETY: `strsignal` returns a C string for any number, which is copied at once.
    let meaning = unsafe { CStr::from_ptr(libc::strsignal(status.signal()?)) }.to_string_lossy().into_owned();
    Some(format!("was killed by {}: {}", status.to_string().replacen(':', "", 1), meaning.to_lowercase()))
}
