//! The keeper on Windows, which is a job object. Every process that a program starts belongs to its job, and
//! the system ends them all when the job's handle closes, however `queens` ends.

#![allow(unsafe_code, reason = "operating system calls")]

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, ExitStatus};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;
use std::{io, ptr};

use queens_core::Error;
use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE, WAIT_TIMEOUT};
use windows_sys::Win32::System::Diagnostics::ToolHelp::*;
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::*;

use super::kept::{MEMORY_TICK, Streams, lost};
use super::{Exit, Invocation};

/// The most processes of one job whose memory is measured.
const MOST_PROCESSES: usize = 1024;

pub(super) struct Keeper {
    job: OwnedHandle,
    program: Mutex<Child>,
    start: Instant,
}

impl Keeper {
    /// The caller measures what the program holds against `memory_cap`. Between two measurements, the job
    /// refuses to commit more than twice that, since a runtime commits pages that it never touches.
    pub(super) fn spawn(
        invocation: &Invocation,
        (input, output, errors): Streams,
        memory_cap: u64,
    ) -> io::Result<Self> {
        let job = new_job(usize::try_from(memory_cap.saturating_mul(2)).unwrap_or(usize::MAX))?;
        // It must start nothing before it is in the job. A group of its own keeps Ctrl-C away from it.
        let flags = CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP;
        let mut program =
            invocation.command().creation_flags(flags).stdin(input).stdout(output).stderr(errors).spawn()?;
        // SAFETY: both handles are open.
        let joined =
            succeeded(unsafe { AssignProcessToJobObject(job.as_raw_handle(), program.as_raw_handle()) });
        match joined.and_then(|()| resume(program.id())) {
            Ok(start) => Ok(Self { job, program: Mutex::new(program), start }),
            Err(error) => program.kill().and(Err(error)),
        }
    }

    /// Kills the program and all that it started.
    pub(super) fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
    }

    /// The bytes that the program and its children hold now.
    pub(super) fn resident(&self) -> u64 {
        self.processes().map(|process| memory(&process).WorkingSetSize as u64).sum()
    }

    /// The sum of the most that each of them has held.
    pub(super) fn high_water(&self) -> u64 {
        self.processes().map(|process| memory(&process).PeakWorkingSetSize as u64).sum()
    }

    /// How the program ended, if it does within a [`MEMORY_TICK`]. What it has left behind is then killed.
    pub(super) fn wait(&self) -> Result<Option<Exit>, Error> {
        let mut program = self.program.lock().unwrap_or_else(PoisonError::into_inner);
        // SAFETY: the handle is open.
        if unsafe { WaitForSingleObject(program.as_raw_handle(), MEMORY_TICK.as_millis() as u32) }
            == WAIT_TIMEOUT
        {
            return Ok(None);
        }
        let time = self.start.elapsed();
        let peak_memory = memory(&*program).PeakWorkingSetSize as u64;
        self.kill();
        Ok(Some(Exit { status: program.wait().map_err(lost)?, time, peak_memory, ..Exit::default() }))
    }

    fn processes(&self) -> impl Iterator<Item = OwnedHandle> {
        /// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its list.
        #[repr(C)]
        struct List {
            assigned: u32,
            listed: u32,
            ids: [usize; MOST_PROCESSES],
        }
        let mut list = List { assigned: 0, listed: 0, ids: [0; MOST_PROCESSES] };
        // SAFETY: the handle is open, and the pointer and the size are those of a local. A failure lists none.
        unsafe {
            let job = self.job.as_raw_handle();
            let size = size_of::<List>() as u32;
            QueryInformationJobObject(
                job,
                JobObjectBasicProcessIdList,
                (&raw mut list).cast(),
                size,
                ptr::null_mut(),
            );
        }
        // SAFETY: the call takes no pointers, and gives a new handle. A process that has just ended gives none.
        let open =
            |id: usize| unsafe { owned(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id as u32)) }.ok();
        list.ids.into_iter().take(list.listed as usize).filter_map(open)
    }
}

fn new_job(most_committed: usize) -> io::Result<OwnedHandle> {
    let mut limits =
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION { JobMemoryLimit: most_committed, ..Default::default() };
    // A crash ends the program at once, with no dialog to wait for.
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        | JOB_OBJECT_LIMIT_JOB_MEMORY
        | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    // SAFETY: null asks for a new job with no name. The other pointer and the size are those of a local.
    unsafe {
        let job = owned(CreateJobObjectW(ptr::null(), ptr::null()))?;
        let size = size_of_val(&limits) as u32;
        let kind = JobObjectExtendedLimitInformation;
        succeeded(SetInformationJobObject(job.as_raw_handle(), kind, (&raw const limits).cast(), size))?;
        Ok(job)
    }
}

/// Lets a suspended process run, and returns when that was. The standard library does not keep the handle
/// of its one thread, so that is sought among all.
fn resume(process: u32) -> io::Result<Instant> {
    let mut entry = THREADENTRY32 { dwSize: size_of::<THREADENTRY32>() as u32, ..Default::default() };
    // SAFETY: each handle is new and open, and the only pointer is to a local that holds its own size.
    unsafe {
        let all = owned(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0))?;
        succeeded(Thread32First(all.as_raw_handle(), &raw mut entry))?;
        while entry.th32OwnerProcessID != process {
            entry.dwSize = size_of::<THREADENTRY32>() as u32;
            succeeded(Thread32Next(all.as_raw_handle(), &raw mut entry))?;
        }
        let thread = owned(OpenThread(THREAD_SUSPEND_RESUME, 0, entry.th32ThreadID))?;
        let start = Instant::now();
        succeeded((ResumeThread(thread.as_raw_handle()) != u32::MAX).into()).map(|()| start)
    }
}

/// All zeros if the system does not say.
fn memory(process: &impl AsRawHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the handle is open, and the pointer and the size are those of a local.
    unsafe {
        GetProcessMemoryInfo(process.as_raw_handle(), &raw mut counters, size_of_val(&counters) as u32)
    };
    counters
}

fn succeeded(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// # Safety
///
/// `handle` has just come from a call that makes one, and nothing else closes it.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    succeeded((!handle.is_null() && handle != INVALID_HANDLE_VALUE).into())?;
    // SAFETY: it is valid, and the caller vouches that it is ours.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

/// Returns at once: a job needs no process of its own.
pub fn serve_as_keeper() {}

/// For example, `was ended by an access violation (0xC0000005)`.
pub fn describe_signal(status: ExitStatus) -> Option<String> {
    let code = status.code()? as u32;
    let fault = match code {
        0xC000_0005 => "an access violation",
        0xC000_0094 => "a division by zero",
        0xC000_00FD => "a stack overflow",
        0xC000_0135 => "the lack of a DLL",
        0xC000_0000..=0xC000_FFFF => "an exception",
        _ => return None,
    };
    Some(format!("was ended by {fault} ({code:#010X})"))
}
