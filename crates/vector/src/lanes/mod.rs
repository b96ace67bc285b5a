//! Vectors of 32-bit lanes.

/// Operations on vectors of 32-bit lanes.
pub trait Lanes: Copy {}

impl Lanes for crate::Portable {}
#[cfg(target_arch = "x86_64")]
impl Lanes for crate::Avx2 {}
#[cfg(target_arch = "x86_64")]
impl Lanes for crate::Avx512 {}
