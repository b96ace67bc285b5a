//! Opens a local page in headless Chromium.

use std::fs;
use std::path::Path;
use std::time::Duration;

use serde_json::Value;

const FLAGS: [&str; 10] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--enable-logging=stderr",
    "--hide-scrollbars",
    // Timers fire as fast as the page can run them, so no test waits on a real clock.
    "--virtual-time-budget=60000",
];

/// Starts the console message that carries a script's result.
const RESULT: &str = "test result: ";

pub struct Browser {
    width: u32,
    dark: bool,
}

/// A page after it has loaded and the test's script has run.
#[derive(Debug)]
pub struct Page {
    /// The document, as HTML.
    pub dom: String,
    /// What the script returned.
    pub result: Value,
    /// Uncaught errors, and whatever else the page wrote to the console.
    pub errors: Vec<String>,
}

impl Browser {
    /// A light window 1200 pixels wide, or `None` with a visible skip if Chromium is not installed.
    pub fn find() -> Option<Self> {
        crate::support::has("chromium").then_some(Self { width: 1200, dark: false })
    }

    /// Chromium makes no window narrower than 500 pixels.
    pub fn with_width(self, width: u32) -> Self {
        Self { width, ..self }
    }

    pub fn dark(self) -> Self {
        Self { dark: true, ..self }
    }

    /// Loads a copy of `page`, then runs `script` in it as the body of an async function. The script is
    /// inline, so a content security policy has to allow that.
    pub fn open(&self, page: &Path, script: &str) -> Page {
        let folder = tempfile::tempdir().unwrap();
        let copy = folder.path().join("page.html");
        let runner = format!(
            "<script>addEventListener('load', async () => {{
                const result = await (async () => {{ {script}\n }})();
                console.log('{RESULT}' + JSON.stringify(result ?? null));
            }});</script>"
        );
        fs::write(&copy, fs::read_to_string(page).unwrap() + &runner).unwrap();

        let mut chromium = assert_cmd::Command::new("chromium");
        chromium.args(FLAGS).arg(format!("--window-size={},900", self.width));
        chromium.arg(format!("--blink-settings=preferredColorScheme={}", u8::from(!self.dark)));
        chromium.arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
        // Chromium will not start as root with its sandbox on. A new folder belongs to the current user.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&folder.path().metadata().unwrap()) == 0 {
            chromium.arg("--no-sandbox");
        }
        let run = chromium.arg("--dump-dom").arg(&copy).timeout(Duration::from_secs(120)).assert().success();

        let log = String::from_utf8_lossy(&run.get_output().stderr);
        let (results, errors): (Vec<String>, Vec<String>) =
            log.lines().filter_map(console_message).partition(|message| message.starts_with(RESULT));
        let result = results.first().unwrap_or_else(|| panic!("the script did not finish: {errors:#?}"));
        Page {
            dom: String::from_utf8_lossy(&run.get_output().stdout).replace(&runner, ""),
            result: serde_json::from_str(&result[RESULT.len()..]).unwrap(),
            errors,
        }
    }
}

/// The text in a log line such as `[…:INFO:CONSOLE:3] "text", source: file:///page.html (3)`.
fn console_message(line: &str) -> Option<String> {
    let (_, message) = line.split_once(":CONSOLE")?.1.split_once("] \"")?;
    Some(message.rsplit_once("\", source:").map_or(message, |(text, _)| text).to_owned())
}
