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
//! The keeper is this executable started again, since a program's peak memory begins at what its parent
//! holds. A user's `main` runs before [`serve_as_keeper`], so it gets our arguments and `/dev/null` for
//! its streams. The program's streams travel as other descriptors, and its command on the lifeline.

#![allow(unsafe_code, reason = "operating system calls")]

use std::ffi::{CStr, c_int};
use std::io::{self, BufReader, Write};
use std::net::Shutdown;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{self, Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{env, mem, ptr, thread};

use queens_core::{Error, Failure};
use serde::de::DeserializeOwned;

use super::kept::{MEMORY_TICK, Streams, lost};
use super::{Exit, Invocation, memory};

/// Set for a keeper alone, to the descriptors of its lifeline and of the program's three streams.
const DESCRIPTORS: &str = "QUEENS_KEEPER";

/// The wait status, the running time and what it used, or why the program did not start.
type Report = Result<(c_int, Duration, Used), String>;
/// The time on a processor, and the peak memory in bytes.
type Used = (Duration, u64);

/// Our end of the lifeline, and the process that holds the other.
pub(super) struct Keeper {
    lifeline: UnixStream,
    id: u32,
    child: Mutex<Child>,
}

impl Keeper {
    /// Only the caller's own measurements hold the program to its cap.
    pub(super) fn spawn(
        invocation: &Invocation,
        (input, output, errors): Streams,
        _memory_cap: u64,
    ) -> io::Result<Self> {
        let (mut lifeline, theirs) = UnixStream::pair()?;
        // macOS refuses this once the other end has closed, so it is done while we hold both.
        lifeline.set_read_timeout(Some(MEMORY_TICK))?;
        let child = start_keeper([theirs.into(), input.into(), output.into(), errors.into()])?;
        // This fails only if the keeper has ended, which `wait` reports.
        let _ = lifeline.write_all(&serde_json::to_vec(invocation)?);
        Ok(Self { lifeline, id: child.id(), child: Mutex::new(child) })
    }

    /// Kills the program and all that it started.
    pub(super) fn kill(&self) {
        // This fails only if the keeper has already finished.
        let _ = self.lifeline.shutdown(Shutdown::Write);
    }

    /// The bytes that the program and its children hold now.
    pub(super) fn resident(&self) -> u64 {
        memory::resident(self.id)
    }

    /// The most that they are known to have held.
    pub(super) fn high_water(&self) -> u64 {
        memory::high_water(self.id)
    }

    /// How the program ended, if it does within a [`MEMORY_TICK`].
    pub(super) fn wait(&self) -> Result<Option<Exit>, Error> {
        let report = receive::<Report>(&self.lifeline);
        if report.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock) {
            return Ok(None);
        }
        let own_status = self.child.lock().unwrap_or_else(PoisonError::into_inner).wait();
        let (status, time, (busy, peak_memory)) = match (report, own_status.map_err(lost)?) {
            (Ok(report), _) => report.map_err(|why| Error::Failed(Failure::MissingToolchain, why))?,
            // The keeper itself was killed, and took the program with it.
            (Err(_), status) if status.signal().is_some() => {
                (status.into_raw(), Duration::ZERO, Used::default())
            }
            (Err(_), _) => {
                return Err(lost("its keeper, a second run of this executable, did not reach `queens::run`"));
            }
        };
        Ok(Some(Exit { status: ExitStatus::from_raw(status), time, busy, peak_memory, ..Exit::default() }))
    }
}

fn start_keeper(descriptors: [OwnedFd; 4]) -> io::Result<Child> {
    // The link works even after the file is replaced or removed.
    let executable = if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { env::current_exe()? };
    let numbers = descriptors.each_ref().map(AsRawFd::as_raw_fd);
    let mut keeper = Command::new(executable);
    let mut arguments = env::args_os();
    keeper.arg0(arguments.next().unwrap_or_default()).args(arguments);
    keeper.env(DESCRIPTORS, serde_json::to_string(&numbers)?);
    keeper.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // SAFETY: both calls take no pointers, and are allowed between fork and exec.
    unsafe {
        keeper.pre_exec(move || {
            // A session of its own keeps the terminal's signals and its keyboard away from the program.
            libc::setsid();
            for number in numbers {
                libc::fcntl(number, libc::F_SETFD, 0);
            }
            Ok(())
        })
    };
    keeper.spawn()
}

/// Returns at once, unless this process was started as a keeper: then it keeps one program and exits.
/// Any executable that runs outside programs must call it first.
pub fn serve_as_keeper() {
    heed_children();
    let numbers = env::var(DESCRIPTORS).ok().and_then(|text| serde_json::from_str::<[RawFd; 4]>(&text).ok());
    let Some(numbers) = numbers else { return };
    if !are_left_for_a_keeper(numbers) {
        // To go on as `queens` would start one keeper after another.
        eprintln!("error: {DESCRIPTORS} is for the use of `queens` alone; unset it");
        process::exit(2);
    }
    #[cfg(target_os = "linux")]
    // SAFETY: the only pointer is to a static C string.
    unsafe {
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1);
        // Under another name, it survives `killall -9 queens`.
        libc::prctl(libc::PR_SET_NAME, c"keeper".as_ptr());
    }
    // SAFETY: they are open and distinct, and `start_keeper` left them for this function alone. The program must
    // not inherit them.
    let descriptors = numbers.map(|number| unsafe {
        libc::fcntl(number, libc::F_SETFD, libc::FD_CLOEXEC);
        OwnedFd::from_raw_fd(number)
    });
    process::exit(keep(descriptors).is_err().into())
}

/// A parent that ignores SIGCHLD passes that on, and the system would then discard how each child ended.
fn heed_children() {
    // SAFETY: all zeros is a valid action, and the only pointer is to a local.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(libc::SIGCHLD, ptr::null(), &mut action);
        if action.sa_sigaction == libc::SIG_IGN {
            libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        }
    }
}

/// Whether these are a socket and three pipes, all distinct, and none a standard stream.
fn are_left_for_a_keeper(numbers: [RawFd; 4]) -> bool {
    numbers.iter().enumerate().all(|(index, &number)| {
        // SAFETY: all zeros is a valid status, and the only pointer is to a local.
        let kind = unsafe {
            let mut status: libc::stat = mem::zeroed();
            (libc::fstat(number, &mut status) == 0).then_some(status.st_mode & libc::S_IFMT)
        };
        let wanted = if index == 0 { libc::S_IFSOCK } else { libc::S_IFIFO };
        kind == Some(wanted) && number > libc::STDERR_FILENO && !numbers[..index].contains(&number)
    })
}

/// Runs the command that comes down the lifeline, and reports on it.
fn keep([lifeline, input, output, errors]: [OwnedFd; 4]) -> io::Result<()> {
    let lifeline = Arc::new(UnixStream::from(lifeline));
    let invocation: Invocation = receive(&lifeline)?;
    let mut command = invocation.command();
    command.env_remove(DESCRIPTORS).process_group(0).stdin(input).stdout(output).stderr(errors);
    #[cfg(target_os = "linux")]
    {
        // The keeper stays outside, where the program cannot signal it.
        let mut sandbox =
            invocation.sandbox.as_ref().map(super::sandbox::linux::Prepared::new).transpose()?;
        // SAFETY: these are only system calls, which are allowed between fork and exec.
        unsafe {
            command.pre_exec(move || {
                sandbox.as_mut().map(|sandbox| sandbox.enter()).transpose()?;
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
                Ok(())
            })
        };
    }
    let start = Instant::now();
    let program = command.spawn().map(|program| program.id());
    // It holds the program's streams, whose readers must see them close when the program closes them.
    drop(command);
    let report: Report = program
        .map_err(|error| invocation.cannot_start(&error))
        .map(|program| supervise(program as libc::pid_t, start, Arc::clone(&lifeline)));
    (&*lifeline).write_all(&serde_json::to_vec(&report)?)
}

/// Waits until the program exits or the lifeline closes, and then kills whatever is left.
fn supervise(program: libc::pid_t, start: Instant, lifeline: Arc<UnixStream>) -> (c_int, Duration, Used) {
    // SAFETY: all zeros is a valid signal set, and each pointer is to a local.
    unsafe {
        // Only SIGKILL may end the keeper before its work is done.
        let mut signals: libc::sigset_t = mem::zeroed();
        libc::sigfillset(&mut signals);
        libc::pthread_sigmask(libc::SIG_SETMASK, &signals, ptr::null_mut());
    }
    // Once the program has been waited for, its number may be another process's.
    let unreaped = Arc::new(program);
    let target = Arc::downgrade(&unreaped);
    thread::spawn(move || {
        let _ = io::copy(&mut &*lifeline, &mut io::sink());
        target.upgrade().map(|program| kill(*program))
    });
    let mut deaths = std::iter::from_fn(reap);
    let (_, status, used) = deaths.find(|&(child, ..)| child == program).unwrap_or_default();
    let time = start.elapsed();
    drop(unreaped);

    kill(-program);
    // Each death may hand us new orphans.
    let kill_orphans = || memory::children(process::id()).into_iter().filter(|&id| kill(id as _)).count();
    while kill_orphans() > 0 && deaths.next().is_some() {}
    (status, time, used)
}

/// Kills a process, or the group of a negative number. Returns whether it could.
fn kill(target: libc::pid_t) -> bool {
    // SAFETY: the call takes no pointers.
    unsafe { libc::kill(target, libc::SIGKILL) == 0 }
}

/// Waits for any child to end. Gives its number, status and what it used.
fn reap() -> Option<(libc::pid_t, c_int, Used)> {
    let unit: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    // SAFETY: all zeros is a valid value of these C types, and each pointer is to a local.
    unsafe {
        let (mut status, mut usage): (c_int, libc::rusage) = mem::zeroed();
        let child = libc::wait4(-1, &mut status, 0, &mut usage);
        let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let busy = time(usage.ru_utime) + time(usage.ru_stime);
        (child > 0).then_some((child, status, (busy, usage.ru_maxrss as u64 * unit)))
    }
}

/// The one message that the other end of the lifeline sends.
fn receive<T: DeserializeOwned>(lifeline: &UnixStream) -> io::Result<T> {
    Ok(T::deserialize(&mut serde_json::Deserializer::from_reader(BufReader::new(lifeline)))?)
}

/// For example, `was killed by signal 11 (SIGSEGV): segmentation fault`.
pub fn describe_signal(status: ExitStatus) -> Option<String> {
    // SAFETY: `strsignal` returns a C string for any number, which is copied at once.
    let meaning = unsafe { CStr::from_ptr(libc::strsignal(status.signal()?)) }.to_string_lossy().into_owned();
    Some(format!("was killed by {}: {}", status.to_string().replacen(':', "", 1), meaning.to_lowercase()))
}
