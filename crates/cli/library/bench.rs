//! Benchmarks from the library.
