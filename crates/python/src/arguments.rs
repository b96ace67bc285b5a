//! Numbers that come from Python, with an error that says what to give instead.

use std::ops::RangeInclusive;
use std::time::Duration;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBool;
use queens_formats::limits::MAX_SIZE;
use queens_sys::text::clip;

/// The argument called `name`, which must be a whole number that is `allowed`.
pub(crate) fn whole(name: &str, value: &Bound<PyAny>, allowed: RangeInclusive<u32>) -> PyResult<u32> {
    let (least, most) = (allowed.start(), allowed.end());
    let advice = || format!("{name} must be a whole number from {least} to {most}, not {}", shown(value));
    match value.extract::<u32>() {
        _ if value.is_instance_of::<PyBool>() => Err(PyTypeError::new_err(advice())),
        Ok(number) if allowed.contains(&number) => Ok(number),
        Err(error) if !error.is_instance_of::<PyOverflowError>(value.py()) => {
            Err(PyTypeError::new_err(advice()))
        }
        _ => Err(PyValueError::new_err(advice())),
    }
}

pub(crate) fn size(value: &Bound<PyAny>) -> PyResult<u32> {
    whole("a size", value, 0..=MAX_SIZE)
}

/// The argument called `name`, which is `None` or a time in seconds.
pub(crate) fn seconds(name: &str, value: &Bound<PyAny>) -> PyResult<Option<Duration>> {
    let advice = || format!("{name} must be a number of seconds above 0, such as 0.5, not {}", shown(value));
    match value.extract::<Option<f64>>().map_err(|_| PyTypeError::new_err(advice()))? {
        None => Ok(None),
        Some(seconds) if seconds > 0.0 => {
            Ok(Some(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)))
        }
        Some(_) => Err(PyValueError::new_err(advice())),
    }
}

fn shown(value: &Bound<PyAny>) -> String {
    value.repr().map_or_else(|_| "that".to_owned(), |text| clip(&text.to_string_lossy()))
}
