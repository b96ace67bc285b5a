//! Opens a local page in headless Chromium, and works it with real keys and clicks through its debugging pipe.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

const FLAGS: [&str; 9] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--hide-scrollbars",
    "--remote-debugging-pipe",
];

/// Chromium reads from descriptor 3 and writes to 4, and ends when the tests do, since that closes its pipe. It
/// will not start as root with its sandbox on.
const START: &str = r#"
    ((EUID)) || set -- --no-sandbox "$@"
    profile=$(mktemp -d) || exit
    chromium --user-data-dir="$profile" "$@" 3<&0 4>&1 </dev/null >/dev/null
    rm -rf "$profile""#;

/// The browsers that no test is using. Starting one takes longer than most tests do.
static IDLE: Mutex<Vec<Chromium>> = Mutex::new(Vec::new());

/// A running browser.
struct Chromium {
    requests: ChildStdin,
    messages: Receiver<Value>,
    calls: u64,
}

impl Chromium {
    fn start() -> Self {
        let mut command = Command::new("bash");
        command.args(["-c", START, "bash"]).args(FLAGS);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let requests = child.stdin.take().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            for text in output.split(0).map_while(Result::ok) {
                let _ = sender.send(serde_json::from_slice(&text).unwrap());
            }
            child.wait()
        });
        Self { requests, messages, calls: 0 }
    }
}

pub struct Browser {
    size: (u32, u32),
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

/// A page that is open.
pub struct Tab {
    /// Present until the tab is dropped.
    chromium: Option<Chromium>,
    target: Value,
    session: Value,
    loads: u64,
    pub errors: Vec<String>,
}

impl Browser {
    /// A light window of 1200 by 900 pixels, or `None` with a visible skip if Chromium is not installed.
    pub fn find() -> Option<Self> {
        (crate::support::has("chromium") && crate::support::has("bash"))
            .then_some(Self { size: (1200, 900), dark: false })
    }

    pub fn with_size(self, width: u32, height: u32) -> Self {
        Self { size: (width, height), ..self }
    }

    pub fn dark(self) -> Self {
        Self { dark: true, ..self }
    }

    /// Loads `page`, and [runs](Tab::run) `script` in it.
    pub fn open(&self, page: &Path, script: &str) -> Page {
        let mut tab = self.tab(page);
        let result = tab.run(script);
        let dom = tab.run("return document.documentElement.outerHTML").as_str().unwrap().to_owned();
        Page { dom, result, errors: tab.errors.clone() }
    }

    pub fn tab(&self, page: &Path) -> Tab {
        let idle = IDLE.lock().unwrap().pop();
        let mut tab = Tab {
            chromium: Some(idle.unwrap_or_else(Chromium::start)),
            target: Value::Null,
            session: Value::Null,
            loads: 0,
            errors: Vec::new(),
        };
        tab.target = tab.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        tab.session =
            tab.call("Target.attachToTarget", json!({"targetId": tab.target, "flatten": true}))["sessionId"]
                .take();
        for domain in ["Page", "Runtime", "Log"] {
            tab.call(&format!("{domain}.enable"), json!({}));
        }
        let ((width, height), scheme) = (self.size, if self.dark { "dark" } else { "light" });
        tab.call(
            "Emulation.setDeviceMetricsOverride",
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false}),
        );
        tab.call(
            "Emulation.setEmulatedMedia",
            json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]}),
        );
        tab.visit(page);
        tab
    }
}

impl Tab {
    /// Runs `script` as the body of an async function, and gives what it returns.
    pub fn run(&mut self, script: &str) -> Value {
        let expression = format!("(async () => {{ {script}\n }})()");
        let mut reply = self.call(
            "Runtime.evaluate",
            json!({"expression": expression, "awaitPromise": true, "returnByValue": true}),
        );
        assert!(reply["exceptionDetails"].is_null(), "the script failed: {reply:#}");
        reply["result"]["value"].take()
    }

    /// Clicks the middle of the element with this `id`.
    pub fn click(&mut self, id: &str) {
        let at = self.run(&format!(
            "const box = document.getElementById('{id}').getBoundingClientRect();
             return [box.x + box.width / 2, box.y + box.height / 2];"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            self.call(
                "Input.dispatchMouseEvent",
                json!({"type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": 1}),
            );
        }
    }

    /// Presses a key, by the name that a script knows it by.
    pub fn press(&mut self, key: &str) {
        let codes = [
            ("Tab", 9),
            (" ", 32),
            ("PageDown", 34),
            ("End", 35),
            ("Home", 36),
            ("ArrowLeft", 37),
            ("ArrowUp", 38),
            ("ArrowRight", 39),
            ("ArrowDown", 40),
            ("s", 83),
        ];
        let (_, code) = codes.into_iter().find(|(name, _)| *name == key).unwrap();
        let text = if key.len() == 1 { key } else { "" };
        for kind in ["keyDown", "keyUp"] {
            self.call(
                "Input.dispatchKeyEvent",
                json!({"type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code}),
            );
        }
    }

    /// Lays the page out as it is printed, on paper this many pixels wide.
    pub fn print(&mut self, width: u32) {
        let paper = json!({"width": width, "height": 1000, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", paper);
        self.call(
            "Emulation.setEmulatedMedia",
            json!({"media": "print", "features": [{"name": "prefers-color-scheme", "value": "dark"}]}),
        );
    }

    pub fn visit(&mut self, page: &Path) {
        self.navigate(
            "Page.navigate",
            json!({"url": format!("file://{}", page.canonicalize().unwrap().display())}),
        );
    }

    pub fn back(&mut self) {
        let history = self.call("Page.getNavigationHistory", json!({}));
        let entry = &history["entries"][history["currentIndex"].as_u64().unwrap() as usize - 1];
        self.navigate("Page.navigateToHistoryEntry", json!({"entryId": entry["id"]}));
    }

    fn navigate(&mut self, method: &str, parameters: Value) {
        let loads = self.loads;
        self.call(method, parameters);
        while self.loads == loads {
            self.receive();
        }
        self.run(
            "if (document.readyState !== 'complete') await new Promise((go) => addEventListener('load', go));
                  await new Promise((go) => setTimeout(go));",
        );
    }

    fn call(&mut self, method: &str, parameters: Value) -> Value {
        let chromium = self.chromium.as_mut().unwrap();
        chromium.calls += 1;
        let id = chromium.calls;
        let mut request = json!({"id": id, "method": method, "params": parameters});
        if !self.session.is_null() {
            request["sessionId"] = self.session.clone();
        }
        chromium.requests.write_all(format!("{request}\0").as_bytes()).unwrap();
        loop {
            let mut message = self.receive();
            if message["id"] == id {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
        }
    }

    fn receive(&mut self) -> Value {
        let messages = &self.chromium.as_ref().unwrap().messages;
        let message = messages.recv_timeout(Duration::from_secs(120)).expect("Chromium did not answer");
        if message["sessionId"] != self.session {
            // It may be the last word of an earlier test's tab.
            return message;
        }
        let about = &message["params"];
        let error = match message["method"].as_str().unwrap_or("") {
            "Runtime.exceptionThrown" => &about["exceptionDetails"]["exception"]["description"],
            "Runtime.consoleAPICalled" => &about["args"][0]["value"],
            "Log.entryAdded" => &about["entry"]["text"],
            method => {
                self.loads += u64::from(method == "Page.frameNavigated");
                &Value::Null
            }
        };
        self.errors.extend(error.as_str().and_then(|text| text.lines().next()).map(str::to_owned));
        message
    }
}

impl Drop for Tab {
    fn drop(&mut self) {
        // A test that fails may have left the browser stuck, so it is not used again.
        if !std::thread::panicking() {
            self.session = Value::Null;
            self.call("Target.closeTarget", json!({"targetId": self.target}));
            IDLE.lock().unwrap().extend(self.chromium.take());
        }
    }
}
