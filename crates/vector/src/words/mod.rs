//! Vectors of 64-bit words.

/// Operations on vectors of 64-bit words.
pub trait Words: Copy {}

impl Words for crate::Portable {}
#[cfg(target_arch = "x86_64")]
impl Words for crate::Avx2 {}
#[cfg(target_arch = "x86_64")]
impl Words for crate::Avx512 {}
