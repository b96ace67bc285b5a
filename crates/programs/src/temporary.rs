//! Sends a program's temporary files to the scratch folder, so that they go with it however the program ends.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use queens_sys::process::Invocation;

/// The JVM ignores `TMPDIR`. This variable reaches it even through a script, but it then announces the fact.
pub(crate) const JVM_OPTIONS: &str = "JAVA_TOOL_OPTIONS";
const ANNOUNCEMENT: &[u8] = b"Picked up JAVA_TOOL_OPTIONS: ";

/// `invocation`, with `folder` for its temporary files.
pub(crate) fn confined(invocation: &Invocation, folder: &Path) -> Invocation {
    let quoted = folder.to_string_lossy().replace('"', r#""'"'""#);
    // Its performance data would go to /tmp whatever is set.
    let mut options = OsString::from(format!(r#"-XX:-UsePerfData -Djava.io.tmpdir="{quoted}" "#));
    let given = || invocation.variables.iter().filter(|(name, _)| name == JVM_OPTIONS);
    let inherited = env::var_os(JVM_OPTIONS).filter(|_| given().all(|(_, value)| value.is_some()));
    for more in inherited.iter().chain(given().flat_map(|(_, value)| value)) {
        options.push(more);
        options.push(" ");
    }
    let mut confined = invocation.clone();
    confined.variables.push((JVM_OPTIONS.into(), Some(options)));
    confined
        .variables
        .extend(["TMPDIR", "TMP", "TEMP", "GOTMPDIR"].map(|name| (name.into(), Some(folder.into()))));
    confined
}

/// Whether this `line` is there only because of what [`confined`] sets.
pub(crate) fn is_announcement(line: &[u8]) -> bool {
    line.starts_with(ANNOUNCEMENT)
}
