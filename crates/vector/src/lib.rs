//! The vector operations that the tuned strategies share. Internal to `queens`: it may change in any
//! release.
//!
//! An algorithm is written once, as a [`Kernel`] that is generic over an [`Isa`], and [`Path::run`]
//! runs the copy compiled for the CPU at hand. A value of an `Isa` type exists only after its
//! instructions have been detected, which is what makes its methods safe to call.

#![allow(missing_docs, reason = "internal, so a name that says it all needs no comment")]
#![allow(unsafe_code, reason = "vector instructions and unchecked vector loads and stores")]

/// Defines methods that touch no memory, each as one expression of intrinsics.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! register_operations {
    ($(fn $name:ident $parameters:tt -> $result:ty = $body:expr;)+) => {$(
        #[inline(always)]
        fn $name $parameters -> $result {
            // SAFETY: the first parameter is a token or a vector, and either proves the instructions.
            unsafe { $body }
        }
    )+};
}

/// Evaluates an expression on the first registers of some pairs, and again on their second.
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
macro_rules! on_each {
    ($($pair:ident),+ => $body:expr) => {
        [{ $(let $pair = $pair[0];)+ $body }, { $(let $pair = $pair[1];)+ $body }]
    };
    ($($name:ident = $pair:expr),+ => $body:expr) => {{
        $(let $name = $pair;)+
        on_each!($($name),+ => $body)
    }};
}

mod bytes;
mod isa;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod path;
mod prefetch;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod shuffles;
mod words;

pub use bytes::Bytes;
pub use isa::*;
pub use lanes::*;
pub use path::{Kernel, Path};
pub use prefetch::prefetch;
pub use words::*;
