//! Internal to queens: records a search step by step, as text or as a page.
