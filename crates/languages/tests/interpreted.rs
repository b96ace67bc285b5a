//! Python, JavaScript, TypeScript and Java, run for real.

mod support;
