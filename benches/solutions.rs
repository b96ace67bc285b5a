//! The seconds that it takes to iterate over the solutions of n = 13. `module.py` holds Python's time against it.

use std::hint::black_box;
use std::time::Instant;

fn main() -> Result<(), queens::Error> {
    let pass = || -> Result<f64, queens::Error> {
        let start = Instant::now();
        assert_eq!(queens::solutions(13)?.map(black_box).count(), 73_712);
        Ok(start.elapsed().as_secs_f64())
    };
    // The first warms up, as Python's earlier passes do.
    pass()?;
    println!("{}", pass()?);
    Ok(())
}
