//! The compiled part of the Python module `queens_workbench`. Like the command line, it takes arguments, calls
//! the library once, and hands back what that says. The package beside it has the public names and their docstrings.

#![forbid(unsafe_code)]

mod arguments;
mod boards;
mod errors;
mod function;
mod job;
mod solvers;

use std::ffi::CString;

use pyo3::prelude::*;
use queens::jobs::TraceOptions;
use queens_formats::limits::MAX_RANGE;
use queens_programs::function::PYTHON_ENCODER;

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("MOST_SIZES", MAX_RANGE)?;
    module.add("USUAL_STEPS", TraceOptions::USUAL_STEPS)?;
    // A file's functions are encoded by the same code, so both get the same verdicts.
    let source = CString::new(PYTHON_ENCODER)?;
    let encoder = PyModule::from_code(module.py(), &source, c"queens_json.py", c"queens_workbench._json")?;
    module.add("encode", encoder.getattr("encode")?)?;

    module.add_class::<boards::Puzzle>()?;
    module.add_class::<boards::Solutions>()?;
    module.add_class::<solvers::Results>()?;
    module.add_function(wrap_pyfunction!(boards::size_of, module)?)?;
    module.add_function(wrap_pyfunction!(solvers::verify, module)?)?;
    module.add_function(wrap_pyfunction!(solvers::bench, module)?)?;
    module.add_function(wrap_pyfunction!(solvers::trace, module)?)
}
