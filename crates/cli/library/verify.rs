//! Verification from the library.
