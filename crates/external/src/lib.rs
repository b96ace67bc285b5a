//! Internal to queens: other people's programs as solvers.
