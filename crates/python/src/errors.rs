//! The library's errors and advice, in Python's terms.

use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyTimeoutError, PyValueError};
use queens::Error;

/// The library's sentences name the options of the command line. These are the same as keywords.
const KEYWORDS: [(&str, &str); 7] = [
    ("--budget", "budget="),
    ("--incomplete", "incomplete=True"),
    ("--max-steps", "max_steps="),
    ("--repeat ", "repeat="),
    ("--rounds", "rounds="),
    ("--seeds ", "seeds="),
    ("--timeout", "timeout="),
];

pub(crate) fn with_keywords(text: impl ToString) -> String {
    KEYWORDS.iter().fold(text.to_string(), |text, (option, keyword)| text.replace(option, keyword))
}

pub(crate) fn exception(error: impl Into<Error>) -> PyErr {
    let error: Error = error.into();
    let message = error.to_string();
    match error {
        Error::BadInput(_) | Error::Unsupported(_) => PyValueError::new_err(message),
        Error::TimedOut => PyTimeoutError::new_err(message),
        Error::OutOfMemory(_) => PyMemoryError::new_err(message),
        _ => PyRuntimeError::new_err(message),
    }
}
