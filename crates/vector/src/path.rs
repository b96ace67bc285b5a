//! Choosing an instruction set at run time.

use queens_core::{Error, Simd};

#[cfg(target_arch = "aarch64")]
use crate::Neon;
#[cfg(target_arch = "x86_64")]
use crate::{Avx2, Avx512};
use crate::{Isa, Portable, enter};

/// An algorithm that is written once for every instruction set.
pub trait Kernel {
    type Output;

    /// The algorithm. Mark it `#[inline(always)]`, for the reason given at [`Isa::enter`].
    fn run<I: Isa>(self, isa: I) -> Self::Output;
}

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug)]
pub enum Path {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    Portable,
}

impl Path {
    /// The path that `simd` asks for, or why this CPU cannot run it.
    pub fn select(simd: Simd) -> Result<Self, Error> {
        let detected: Result<Self, &str> = match simd {
            Simd::Auto => Ok(Self::available().next().unwrap_or(Self::Portable)),
            Simd::Portable => Ok(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512 => Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 => Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            Simd::Neon => Neon::detect().map(Self::Neon),
            _ => Err(if simd == Simd::Neon { "64-bit ARM" } else { "x86-64" }),
        };
        detected.map_err(|feature| {
            Error::Unsupported(format!(
                "the {simd} path needs {feature}, which this CPU lacks; choose the path `auto`"
            ))
        })
    }

    /// Every path that this CPU has, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [Simd::Avx512, Simd::Avx2, Simd::Neon, Simd::Portable]
            .into_iter()
            .filter_map(|simd| Self::select(simd).ok())
    }

    /// The setting that forces this path, which is also its name.
    pub fn simd(self) -> Simd {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => Simd::Avx512,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => Simd::Avx2,
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => Simd::Neon,
            Self::Portable => Simd::Portable,
        }
    }

    /// Runs `kernel` with this path's instructions.
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(isa) => enter!(isa, kernel.run(isa)),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(isa) => enter!(isa, kernel.run(isa)),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(isa) => enter!(isa, kernel.run(isa)),
            Self::Portable => enter!(Portable, kernel.run(Portable)),
        }
    }
}
