//! The built-in strategies. A new one is a crate and a line here.

pub use queens_bitcover::Bitcover;
pub use queens_bitmask::Bitmask;
use queens_core::{Registry, RegistryError};
pub use queens_dlx::Dlx;
pub use queens_formula::Formula;
pub use queens_join::Join;
pub use queens_marking::Marking;
pub use queens_naive::Naive;
pub use queens_repair::Repair;
pub use queens_simd::SimdSearch;

/// The built-in strategies. Add your own to it, and pass it to [`run`](crate::run).
///
/// ```
/// use queens::{Context, Problem};
///
/// let registry = queens::registry();
/// assert_eq!(registry.get("bitmask")?.count(&Problem::new(8), &Context::new())?, 92);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn registry() -> Registry {
    let mut registry = Registry::new();
    let mut add_all = || -> Result<(), RegistryError> {
        registry.add(Naive)?;
        registry.add(Marking)?;
        registry.add(Bitmask)?;
        registry.add(Dlx)?;
        registry.add(Join)?;
        registry.add(SimdSearch)?;
        registry.add(Bitcover)?;
        registry.add(Formula)?;
        registry.add(Repair)?;
        Ok(())
    };
    add_all().expect("the built-in names differ");
    registry
}
