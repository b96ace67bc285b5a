//! What a program may touch. Linux enforces it: Landlock guards files and other processes, and a filter of system
//! calls guards what Landlock leaves open, which is most of the network and the modes and dates of files.

use std::ffi::OsString;
use std::sync::LazyLock;

/// The files and folders that a program may use. It may use no others, and no network.
#[derive(Clone, Debug, Default)]
#[cfg_attr(not(target_family = "wasm"), derive(serde::Serialize, serde::Deserialize))]
pub struct Sandbox {
    /// It may read and run all that is in these.
    pub readable: Vec<OsString>,
    /// It may change these too.
    pub writable: Vec<OsString>,
    /// Whether it may set the modes and dates of files, as a linker must. No path limits that.
    pub sets_modes: bool,
}

/// What this system can enforce.
#[derive(Clone, Copy, Debug, Default)]
pub struct Enforced {
    /// Reading and writing files.
    pub files: bool,
    /// Cutting a file short by its name, which Landlock has guarded only since Linux 6.2.
    pub truncation: bool,
    /// The network, and the modes and dates of files.
    pub calls: bool,
}

impl Enforced {
    /// It is found by trying, on a thread that then ends.
    pub fn here() -> Self {
        #[cfg(target_os = "linux")]
        static HERE: LazyLock<Enforced> =
            LazyLock::new(|| std::thread::spawn(linux::try_all).join().unwrap_or_default());
        #[cfg(not(target_os = "linux"))]
        static HERE: LazyLock<Enforced> = LazyLock::new(Enforced::default);
        *HERE
    }
}

#[cfg(target_os = "linux")]
pub(super) mod linux {
    use std::collections::BTreeMap;
    use std::{env, io};

    use landlock::{
        ABI, Access, AccessFs, AccessNet, LandlockStatus, Ruleset, RulesetAttr, RulesetCreated,
        RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
    };
    use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
    use seccompiler::{
        BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
        SeccompRule,
    };

    use super::{Enforced, Sandbox};

    /// The newest version of Landlock whose rights we have chosen among. An older kernel enforces those it has.
    const NEWEST: ABI = ABI::V9;

    /// The calls that set a mode, an owner, a date or an attribute. The last four are `fchmodat2`, `setxattrat`,
    /// `removexattrat` and `file_setattr`, whose numbers are the same on every processor.
    const SETTERS: &[libc::c_long] = &[
        #[cfg(target_arch = "x86_64")]
        libc::SYS_chmod,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_chown,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_lchown,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_utime,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_utimes,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_futimesat,
        libc::SYS_fchmod,
        libc::SYS_fchmodat,
        libc::SYS_fchown,
        libc::SYS_fchownat,
        libc::SYS_utimensat,
        libc::SYS_setxattr,
        libc::SYS_lsetxattr,
        libc::SYS_fsetxattr,
        libc::SYS_removexattr,
        libc::SYS_lremovexattr,
        libc::SYS_fremovexattr,
        452,
        463,
        466,
        469,
    ];

    /// A sandbox that is ready, so that entering it takes only system calls.
    pub(in crate::process) struct Prepared {
        rules: Option<RulesetCreated>,
        filters: Vec<BpfProgram>,
    }

    impl Prepared {
        pub(in crate::process) fn new(sandbox: &Sandbox) -> io::Result<Self> {
            let rules = Some(rules(sandbox).map_err(io::Error::other)?);
            // There are none for a processor that the library does not know.
            Ok(Self { rules, filters: filters(sandbox).unwrap_or_default() })
        }

        /// Confines this thread, and all that it starts, as far as the system can.
        pub(in crate::process) fn enter(&mut self) -> io::Result<Enforced> {
            // Root could otherwise do much that no rule names, such as restarting the machine.
            let none = CapabilitySet::empty();
            let _ = set_capabilities(
                None,
                CapabilitySets { effective: none, permitted: none, inheritable: none },
            );
            let rules = self.rules.take().ok_or(io::ErrorKind::Other)?;
            let version = match rules.restrict_self().map_err(io::Error::other)?.landlock {
                LandlockStatus::Available { effective_abi, .. } => effective_abi,
                _ => ABI::Unsupported,
            };
            let apply = |filter: &BpfProgram| seccompiler::apply_filter(filter).is_ok();
            let calls = !self.filters.is_empty() && self.filters.iter().all(apply);
            Ok(Enforced { files: version >= ABI::V1, truncation: version >= ABI::V3, calls })
        }
    }

    pub(super) fn try_all() -> Enforced {
        Prepared::new(&Sandbox::default()).and_then(|mut prepared| prepared.enter()).unwrap_or_default()
    }

    fn rules(sandbox: &Sandbox) -> Result<RulesetCreated, RulesetError> {
        let all = AccessFs::from_all(NEWEST);
        // With a link, a program could lead us to a file that it cannot reach itself.
        let writing = all & !(AccessFs::MakeSym | AccessFs::MakeChar | AccessFs::MakeBlock);
        Ruleset::default()
            .handle_access(all)?
            .handle_access(AccessNet::from_all(NEWEST))?
            .scope(Scope::from_all(NEWEST))?
            .create()?
            .add_rules(path_beneath_rules(&sandbox.readable, AccessFs::from_read(NEWEST)))?
            .add_rules(path_beneath_rules(&sandbox.writable, writing))
    }

    fn filters(sandbox: &Sandbox) -> Result<Vec<BpfProgram>, seccompiler::BackendError> {
        let filter = |calls: BTreeMap<i64, Vec<SeccompRule>>, error: libc::c_int| {
            let refusal = SeccompAction::Errno(error as u32);
            SeccompFilter::new(calls, SeccompAction::Allow, refusal, env::consts::ARCH.try_into()?)?
                .try_into()
        };
        let is_not_local =
            SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::Ne, libc::AF_UNIX as u64)?;
        // A ring can open a socket too.
        let network = [
            (libc::SYS_socket, vec![SeccompRule::new(vec![is_not_local])?]),
            (libc::SYS_io_uring_setup, Vec::new()),
        ];
        let mut filters = vec![filter(network.into(), libc::EACCES)?];
        if !sandbox.sets_modes {
            // They do nothing and report success, since a library that copies a file makes them.
            filters.push(filter(SETTERS.iter().map(|&call| (call, Vec::new())).collect(), 0)?);
        }
        Ok(filters)
    }
}
