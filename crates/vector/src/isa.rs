//! One token type for each instruction set. Holding a token proves that the CPU has that set.

#[cfg(target_arch = "aarch64")]
use std::arch::is_aarch64_feature_detected as is_detected;
#[cfg(target_arch = "x86_64")]
use std::arch::is_x86_feature_detected as is_detected;

use crate::{Bytes, Lanes, Words};

/// An instruction set, with every operation that the kernels use.
pub trait Isa: Bytes + Lanes + Words + Send + Sync + 'static {
    /// Runs `work` as a function of its own, compiled with this set enabled.
    ///
    /// Only code that is inlined into that function gets the instructions, so the closure and what it
    /// calls are marked `#[inline(always)]`. This is also how a kernel recurses.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;
}

/// Evaluates an expression through [`Isa::enter`].
#[macro_export]
macro_rules! enter {
    ($isa:expr, $work:expr) => {
        $isa.enter(
            #[inline(always)]
            || $work,
        )
    };
}

/// Plain Rust, for any CPU.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Isa for Portable {
    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// Declares a token, so that the features that are detected and those that are enabled are one list.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! token {
    ($(#[$doc:meta])* $name:ident: $($feature:tt)+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name(());

        impl $name {
            /// The token, or a feature that the CPU lacks.
            pub(crate) fn detect() -> Result<Self, &'static str> {
                $(if !is_detected!($feature) {
                    return Err($feature);
                })+
                Ok(Self(()))
            }
        }

        impl Isa for $name {
            #[inline(always)]
            fn enter<R>(self, work: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])+
                #[inline(never)]
                fn enabled<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: `self` came from `detect`, which found every feature that `enabled` needs.
                unsafe { enabled(work) }
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
token! {
    /// 256-bit vectors, as in Intel Haswell, AMD Zen and later.
    Avx2: "avx2" "bmi1" "bmi2" "lzcnt" "popcnt"
}

#[cfg(target_arch = "x86_64")]
token! {
    /// 512-bit vectors, as in Intel Ice Lake, AMD Zen 4 and later.
    Avx512: "avx512f" "avx512bw" "avx512cd" "avx512dq" "avx512vl" "avx512vbmi" "avx512vbmi2" "avx512bitalg"
        "avx512vpopcntdq" "gfni" "bmi1" "bmi2" "lzcnt" "popcnt"
}

#[cfg(target_arch = "aarch64")]
token! {
    /// 128-bit vectors, as in Apple silicon, AWS Graviton and every other 64-bit ARM. They are used in pairs.
    Neon: "neon"
}
