//! Internal to queens: reads and writes instances and boards.
