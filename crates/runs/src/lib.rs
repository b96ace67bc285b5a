//! Internal to queens: checkpoints, shards and estimates for long counts.
