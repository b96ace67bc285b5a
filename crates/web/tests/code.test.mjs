// Your code. The tests that begin with "main" also run in Firefox.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { SITE, TARGET, start } from "./browser.mjs";

const site = await start();
const folder = mkdtempSync(path.join(tmpdir(), "queens-site-"));
after(() => {
  rmSync(folder, { recursive: true });
  return site.stop();
});

const EXTENSIONS = { javascript: "js", python: "py" };
const example = (name) => readFileSync(path.join(SITE, "examples", name), "utf8");

/** An example with one thing in it changed. */
function changed(name, from, to) {
  assert.ok(example(name).includes(from), from);
  return example(name).replace(from, to);
}

/** The verdict of the command line, and the size that fails. */
function onTheCommandLine(language, text, ...options) {
  const name = `solution.${EXTENSIONS[language]}`;
  writeFileSync(path.join(folder, name), text);
  const { stdout } = spawnSync(path.join(TARGET, "debug/queens"), ["verify", name, ...options], { cwd: folder });
  return String(stdout).replace(/\s+/g, " ");
}

/** Pastes `text`, and has `use` look at the page once there is a verdict. */
function run(language, text, use, settings = "") {
  return site.visit(`part=code&language=${language}${settings}`, async (visit) => {
    await visit.paste(text);
    await use(visit, await visit.verdict());
  });
}

const NUMBERS = "[1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596]";

/** What is pasted, the heading of its verdict, and what the account of it has. */
const CASES = {
  "main: a right LeetCode solution in JavaScript": ["javascript", example("marking.js"), "pass", /solveNQueens/],
  "main: a right LeetCode solution in Python": ["python", example("bitmask.py"), "pass", /solveNQueens/],
  "main: JavaScript that forgets a diagonal": [
    "javascript",
    changed("marking.js", " || sums[row + column]", ""),
    "wrong answer at n = 2",
    /diagonal/,
  ],
  "main: Python that takes no queen back": [
    "python",
    changed("marking.py", "                mark(row, column, False)\n", ""),
    "wrong answer at n = 4",
    /line \d+/,
  ],
  "main: JavaScript that throws": [
    "javascript",
    changed("naive.js", "queens.pop()", "queens.pup()"),
    "crash at n = 1",
    /TypeError: queens.pup is not a function at fill \(solution.js:29:/,
  ],
  "Python that raises": ["python", changed("naive.py", "queens.pop()", "queens.pup()"), "crash at n = 1", /line 21, in fill/],
  "Python that recurses without end": ["python", changed("naive.py", "fill(row + 1)", "fill(0 * queens.pop())"), "crash at n = 1", /RecursionError: [a-z ]+ It does the same/],
  "main: Python that recurses without end through sum": [
    "python",
    "class Solution:\n    def totalNQueens(self, n):\n        return sum(self.totalNQueens(n) for _ in range(n))\n",
    "crash at n = 1",
    /line 3.*RecursionError/,
  ],
  "a Python script whose modules keep a state": [
    "python",
    `import atexit, fileinput, logging, sys\n${example("bitmask.py").replace("solveNQueens", "boards").replace("n: int)", "n: int, _)")}
log = logging.getLogger("queens")
log.addHandler(logging.StreamHandler(sys.stdout))
for board in Solution().boards(int(next(fileinput.input("-"))), 0):
    atexit.register(log.error, "\\n".join(board) + "\\n")`,
    "pass",
    /standard input/,
  ],
  "a Node script that asserts, prompts and groups": [
    "javascript",
    `${changed("bitmask.js", "solveNQueens(n)", "boardsOf(n, _)")}
     require("assert").deepStrictEqual(boardsOf(1), [["Q"]]);
     const lines = require("readline").createInterface(process.stdin, process.stdout);
     lines.setPrompt("Size? ");
     lines.prompt();
     lines.on("line", (n) => console.group("solutions:", boardsOf(Number(n)).length));`,
    "pass",
    /standard input/,
  ],
  "JavaScript with a slip of syntax": ["javascript", changed("naive.js", "fill(0);", "fill(0;"), "compile error", /solution.js:34/],
  "Python with a slip of syntax": ["python", changed("naive.py", "fill(0)", "fill(0"), "compile error", /line 23/],
  "JavaScript that keeps its boards between calls": [
    "javascript",
    `const boards = [];\n${changed("naive.js", "const boards = [];", "")}`,
    "wrong answer at n = 1",
    /survives between calls/,
  ],
  "Python that keeps its boards between calls": [
    "python",
    `boards = []\n${changed("naive.py", "boards: list[list[str]] = []", "")}`,
    "wrong answer at n = 1",
    /survives between calls/,
  ],
  "the script of a page": ["javascript", `document.title = location.href;\n${example("naive.js")}`, "pass", /solveNQueens/],
  "a table of counts": ["javascript", `var totalNQueens = function (n) { return ${NUMBERS}[n]; };`, "partial", /table|looks/],
  "a Python script that reads n and prints its boards": [
    "python",
    `${example("naive.py")}\nfor board in Solution().solveNQueens(int(input("n? "))):\n    print(*board, "", sep="\\n")`
      .replaceAll("solveNQueens", "boards_of")
      .replaceAll("Solution", "Search"),
    "pass",
    /standard input/,
  ],
  "a Node script that reads n and prints a count": [
    "javascript",
    `import readline from "node:readline";\n${changed("bitmask.js", "solveNQueens", "boardsOf")}
     const lines = readline.createInterface({ input: process.stdin });
     lines.on("line", (n) => setTimeout(() => console.log("%d solutions", boardsOf(Number(n)).length), 5));`,
    "pass",
    /standard input/,
  ],
};

for (const [name, [language, text, heading, account]] of Object.entries(CASES)) {
  test(`${name} gets the verdict of the command line`, () =>
    run(language, text, async (visit, verdict) => {
      const title = await visit.text(".verdict strong");
      assert.ok(title.startsWith(`solution.${EXTENSIONS[language]}: ${heading}`), await visit.text(".verdict"));
      assert.match(await visit.text(".verdict"), account);
      const theirs = onTheCommandLine(language, text);
      assert.ok(theirs.includes(verdict === "pass" ? "PASS: 1 passed" : title), `${title}\n${theirs}`);
    }));
}

for (const language of Object.keys(EXTENSIONS)) {
  for (const name of ["naive", "marking", "bitmask", "dlx"]) {
    test(`${name === "naive" ? "main: " : ""}the example ${name} in ${language} passes, and is timed`, () =>
      site.visit(`part=code&language=${language}&example=${name}`, async (visit) => {
        assert.equal(await visit.verdict(), "pass");
        await visit.finished("code");
        assert.equal(await visit.code(), example(`${name}.${EXTENSIONS[language]}`));
        assert.match(await visit.text("#code .times"), new RegExp(`On n = 9, solution.*textbook-${EXTENSIONS[language]}`));
        assert.equal(site.requests.some((request) => request.includes("/python/")), language === "python");
        if (language !== "python") return;
        const player = await visit.player("code", /n = 6/);
        await player.$eval("#end", (button) => button.click());
        assert.equal((await player.$$(".found li")).length, 4);
      }));
  }
}

test("wrong Python shows its failing board, and the player opens at its first wrong step", () =>
  run("python", CASES["main: Python that takes no queen back"][1], async (visit) => {
    assert.match(await visit.page.$eval(".verdict svg", (svg) => svg.ariaLabel), /\[1, 3, 0, 2\]/);
    const player = await visit.player("code", /n = 4/);
    assert.equal(await player.$eval(".outcome", (outcome) => outcome.textContent), "first mistake");
  }));

test("a script with n = 8 in its code plays to its end, though its boards are too many for a hash of 32 bits", () => {
  const text = `
def fill(board, row):
    if row == n:
        print(*(" ".join(map(str, line)) for line in board), "", sep="\\n")
        return
    for column in range(n):
        if not any(board[r][c] for r in range(row) for c in (column, column - row + r, column + row - r) if 0 <= c < n):
            board[row][column] = 1
            fill(board, row + 1)
            board[row][column] = 0

n = 8
fill([[0] * n for _ in range(n)], 0)
`;
  return run("python", text, async (visit, verdict) => {
    assert.equal(verdict, "pass");
    const player = await visit.player("code", /n = 8/);
    await player.$eval("#end", (button) => button.click());
    assert.equal((await player.$$(".found li")).length, 92);
  });
});

test("a search that may give up passes once its box is ticked", () => {
  const text = `function search(n) {
    for (let tries = 0; tries < 300; tries++) {
      const queens = [...Array(n).keys()].map((q) => [Math.random(), q]).sort().map(([, q]) => q);
      if (queens.every((q, row) => queens.every((p, other) => other >= row || Math.abs(p - q) !== row - other))) return queens;
    }
    return null;
  }`;
  return run("javascript", text, async (visit, verdict) => {
    assert.equal(verdict, "pass");
    assert.match(await visit.text(".verdict"), /gave up/);
    await visit.finished("code");
  }, "&incomplete=1");
});

for (const [start, need] of [["import numpy", /numpy/], ["import threading; threading.Thread().start()", /threads/]]) {
  test(`Python is not blamed for what a browser lacks: ${start}`, () =>
    run("python", `${start}\n${example("naive.py")}`, async (visit, verdict) => {
      assert.equal(verdict, "missing toolchain");
      assert.match(await visit.text(".verdict"), need);
    }));
}

const ENDLESS = {
  javascript: "var solveNQueens = function (n) { console.log('looping'); for (;;) console.log('x'.repeat(99)); };",
  python: "class Solution:\n    def solveNQueens(self, n):\n        print('looping')\n        while True:\n            pass\n",
};

for (const [language, text] of Object.entries(ENDLESS)) {
  test(`an endless loop in ${language} is a timeout, and shows what it printed`, () =>
    run(language, text, async (visit, verdict) => {
      assert.equal(verdict, "timeout");
      assert.match(await visit.text(".printed"), /^looping/);
    }));

  test(`main: Stop ends an endless loop in ${language}, while the rest of the page works`, () =>
    site.visit(`part=code&language=${language}`, async (visit) => {
      await visit.paste(text);
      await visit.click("#code .start");
      await visit.until(".printed", /looping/);
      await visit.click("#play-tab");
      await visit.until("#play .status", /92 solutions/);
      await visit.click("#code-tab");
      await visit.click("#code .stop");
      await visit.until("#code .status", /Stopped/);
      assert.equal(await visit.page.$("body > iframe"), null);
      await visit.paste(CASES["main: JavaScript that forgets a diagonal"][1]);
      assert.equal(await visit.verdict(), "wrong answer");
    }));
}

test("a loop that fills the memory ends its own frame, and still gets a verdict", () =>
  run("javascript", "function solveNQueens(n) { for (const all = []; ; ) all.push(Array(1e6).fill(0.5)); }", (_, verdict) => {
    assert.equal(verdict, "timeout");
  }));

/** Tries each way out, to the server of the test alone, and says which were open. */
const ESCAPES = `(async (target) => {
  const ways = {
    fetch: () => fetch(target, { mode: "no-cors" }),
    xhr: () => { const request = new XMLHttpRequest(); request.open("GET", target, false); request.send(); },
    scripts: () => importScripts(target),
    dynamic: () => new Function("target", "return import (target)")(target),
    socket: () => new Promise((open, fail) => Object.assign(new WebSocket(target.replace("http", "ws")), { onopen: open, onerror: fail })),
    events: () => new Promise((open, fail) => Object.assign(new EventSource(target), { onopen: open, onerror: fail })),
    font: () => new FontFace("f", "url(" + target + ")").load(),
    worker: () => new Worker(target),
    cache: () => caches.open("c"),
    database: () => indexedDB.open("d"),
    page: () => top.location.href,
    storage: () => localStorage.length,
    parent: () => postMessage("hello"),
  };
  const open = [];
  for (const [name, way] of Object.entries(ways)) await (async () => way())().then(() => open.push(name), () => {});
  return "origin " + origin + ", open: [" + open + "]";
})`;

for (const language of Object.keys(EXTENSIONS)) {
  test(`main: ${language} reaches neither the network nor the page, and what it prints stays text`, () => {
    const escape = `${ESCAPES}("${site.origin}/leak")`;
    const markup = JSON.stringify(`<img src="${site.origin}/leak" onerror="document.title='taken'"></pre><b id=injected>`);
    const text = {
      javascript: `class Solution { async solveNQueens(n) { console.log(await ${escape}, ${markup}); throw Error(${markup}); } }`,
      python: `import js, pyodide.ffi\nprint(pyodide.ffi.run_sync(js.eval(${JSON.stringify(escape)})), ${markup})
class Solution:\n    def solveNQueens(self, n):\n        raise ValueError(${markup})\n`,
    }[language];
    return run(language, text, async (visit, verdict) => {
      await visit.finished("code");
      assert.equal(verdict, "crash");
      assert.match(await visit.text(".printed"), /^origin null, open: \[\] <img src/);
      assert.match(await visit.text(".verdict"), /<b id=injected>/);
      assert.equal(await visit.page.$("#injected, img"), null);
      assert.deepEqual(site.requests.filter((request) => !request.startsWith("/some/")), []);
    });
  });
}

test("the page asks no other host for anything", () => {
  const asked = [];
  const use = async (visit) => {
    await visit.player("watch");
    await visit.click("#code-tab");
    await visit.verdict();
    await visit.finished("code");
    assert.ok(asked.some((address) => address.endsWith("pyodide.asm.wasm")));
    assert.deepEqual(asked.filter((address) => !address.startsWith(site.address) && !/^(blob|data):/.test(address)), []);
  };
  return site.visit("language=python&example=bitmask", use, (page) => page.on("request", (it) => asked.push(it.url())));
});

const shows = (page, text) =>
  page.waitForFunction((text) => document.querySelector("textarea").value === text, { polling: 50 }, text);

test("main: a visitor's code survives a reload, another example and a link, whose code waits for Run", () =>
  site.visit("part=code", async (visit) => {
    const { page } = visit;
    const open = async (settings) => {
      await page.goto("about:blank");
      await page.goto(`${site.address}#${new URLSearchParams({ part: "code", ...settings })}`);
      await visit.ready();
    };
    const mine = "def mine(n):\n    return 'é ♛ & # %'\n";
    await visit.paste(mine);
    await page.reload();
    await shows(page, mine);
    await open({ example: "naive", language: "javascript" });
    await shows(page, example("naive.js"));
    await page.select("[name=language]", "python");
    await shows(page, example("naive.py"));
    await open({});
    await shows(page, mine);

    const linked = "console.log('it ran, 1 + 1 & #')";
    await open({ code: linked, language: "javascript" });
    await shows(page, linked);
    await visit.until(".notice", /does not run until you press Run/);
    assert.ok(!site.requests.some((request) => request.includes("/sandbox/")));
    await visit.verdict();
    assert.equal(await visit.text(".printed"), "it ran, 1 + 1 & #");
    await visit.paste(`${linked};`);
    await open({ example: "dlx" });
    const drafts = await page.$$eval(".yours option", (options) => options.map((option) => option.value));
    for (const [index, text] of [`${linked};`, mine].entries()) {
      await page.select("[name=example]", drafts[index]);
      await shows(page, text);
    }
  }));

test("a draft that is open in two tabs loses nothing", () =>
  site.visit("part=code", async (visit) => {
    await visit.paste("first");
    const other = await visit.page.browserContext().newPage();
    await other.goto(`${site.address}#part=code`);
    await shows(other, "first");
    await visit.paste("second");
    await shows(other, "second");
    await other.focus("textarea");
    await other.keyboard.press("End");
    await other.keyboard.type("!");
    await shows(visit.page, "second!");
  }));

test("a link and a draft of version 1 open", () => {
  const draft = '{"text":"print(1)","language":"python","changed":1798866000000}';
  const store = (page) => page.evaluateOnNewDocument((it) => localStorage.setItem("queens-playground/1/1798865000000", it), draft);
  const use = async (visit) => {
    await visit.until(".numbers", /1/);
    assert.equal(await visit.code(), "print(1)");
    await visit.click("#play-tab");
    await visit.until("#play .status", /2 of 8 queens\. 2 solutions/);
  };
  return site.visit("v=1&part=code&draft=1798865000000&language=python&play=8&given=4-1&queens=3-3", use, store);
});

test("the link that is copied has the code and the settings", () =>
  site.visit("part=code&n=7", async (visit) => {
    await visit.page.evaluate(() => (navigator.clipboard.writeText = async (text) => (window.copied = text)));
    await visit.paste("let a = 1 + 2; // & #");
    await visit.click("#code .share");
    const settings = new URLSearchParams(new URL(await visit.page.evaluate("copied")).hash.slice(1));
    assert.deepEqual(["code", "n", "v"].map((name) => settings.get(name)), ["let a = 1 + 2; // & #", "7", "1"]);
  }));
