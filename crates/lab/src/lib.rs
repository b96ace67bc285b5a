//! Internal to queens: benchmark measurement, statistics and saved results.
