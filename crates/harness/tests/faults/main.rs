//! The catalogue of faults: a faulty solver for each kind, and what the user is told about it.

mod answers;
mod causes;
mod contract;
mod isolation;
mod limits;
mod mock;
mod programs;
