// A browser on the built site, which a plain server holds in a folder of its own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const TARGET = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const SITE = path.join(TARGET, "site");
export const IS_FIREFOX = process.env.QUEENS_BROWSER === "firefox";
/** `.ci/run` installs the packages outside the tree, where only NODE_PATH finds them. */
export const require = createRequire(import.meta.url);

const FOLDER = "/some/course/queens/";
/** Only what a browser insists on. The module has no type of its own. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** Serves the site, and keeps the path of every request and connection that it gets. */
async function serve() {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push(request.url);
    const file = request.url.startsWith(FOLDER) ? request.url.slice(FOLDER.length) || "index.html" : "nowhere";
    const body = await readFile(path.join(SITE, file)).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[path.extname(file)] ?? "application/octet-stream" });
    response.end(body);
  });
  server.on("upgrade", (request, socket) => {
    requests.push(request.url);
    socket.destroy();
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { server, requests, origin: `http://127.0.0.1:${server.address().port}` };
}

function launch() {
  const find = (names) => execFileSync("sh", ["-c", names.map((it) => `command -v ${it}`).join(" || ")]).toString().trim();
  const puppeteer = require("puppeteer-core");
  if (IS_FIREFOX) return puppeteer.launch({ browser: "firefox", executablePath: find(["firefox-esr", "firefox"]) });
  // Puppeteer would keep a sandboxed frame in the page's process, which a visitor's browser does not.
  process.env.PUPPETEER_TEST_EXPERIMENTAL_CHROME_FEATURES = "true";
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return puppeteer.launch({ executablePath: find(["chromium", "chromium-browser"]), args });
}

/** A page of the playground, with what a visitor can do on it. */
export class Visit {
  errors = [];

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(60_000);
    // Firefox also tells of what is thrown in the sandbox, where the code has no address.
    page.on("pageerror", (error) => (!IS_FIREFOX || error.stack?.includes(FOLDER)) && this.errors.push(String(error)));
  }

  async ready() {
    await this.page.waitForSelector("[role=tabpanel]:not([hidden])");
    return this;
  }

  /** The address is written a moment after a change. */
  async reload(setting) {
    await this.page.waitForFunction((setting) => location.hash.includes(setting), {}, setting);
    await this.page.reload();
    await this.ready();
  }

  text(selector) {
    return this.page.$eval(selector, (element) => element.textContent.replace(/\s+/g, " ").trim());
  }

  /** Waits until the text of `selector` matches, and gives that text. */
  async until(selector, pattern) {
    const matches = (selector, source) => new RegExp(source).test(document.querySelector(selector)?.textContent ?? "");
    await this.page.waitForFunction(matches, { polling: 50 }, selector, pattern.source).catch(async (error) => {
      assert.fail(`${selector} has "${await this.text(selector)}", not ${pattern}: ${error}`);
    });
    return this.text(selector);
  }

  click(selector) {
    return this.page.click(selector);
  }

  square(part, row, column) {
    return `#${part} [data-row="${row}"][data-column="${column}"]`;
  }

  /** The frame of the player in `part`, once its heading matches. */
  async player(part, heading = /./) {
    const has = (part, source) => new RegExp(`<h1>.*${source}`).test(document.querySelector(`#${part} iframe`)?.srcdoc);
    await this.page.waitForFunction(has, { polling: 50 }, part, heading.source);
    const frame = await (await this.page.$(`#${part} iframe`)).contentFrame();
    await frame.waitForSelector("#progress:not(:empty)");
    return frame;
  }

  code() {
    return this.page.$eval("textarea", (area) => area.value);
  }

  async paste(text) {
    await this.page.waitForFunction(() => document.querySelector(".numbers").textContent);
    const paste = (area, text) => {
      area.value = text;
      area.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste" }));
    };
    await this.page.$eval("textarea", paste, text);
  }

  /** Presses Run, and gives the verdict as soon as there is one. */
  async verdict() {
    await this.click("#code .start");
    const status = await this.until("#code .status", /^(?!Running)/);
    assert.match(status, /Verdict: /);
    return status.replace(/.*Verdict: |\.$/g, "");
  }

  finished(part) {
    return this.until(`#${part} .status`, /^(?!Running|Verdict)/).then((status) => assert.match(status, /^Finished/));
  }
}

export async function start() {
  const [{ server, requests, origin }, browser] = await Promise.all([serve(), launch()]);
  return {
    requests,
    origin,
    address: origin + FOLDER,
    version: await browser.version(),
    /** Opens the link with these `settings` in a new profile, for as long as `use` takes. */
    async visit(settings, use, prepare = () => {}) {
      const context = await browser.createBrowserContext();
      try {
        const visit = new Visit(await context.newPage());
        await visit.page.setViewport({ width: 1366, height: 850 });
        await prepare(visit.page);
        requests.length = 0;
        await visit.page.goto(`${origin}${FOLDER}#${settings}`);
        const result = await use(await visit.ready());
        assert.deepEqual(visit.errors, []);
        return result;
      } finally {
        await context.close();
      }
    },
    async stop() {
      await browser.close();
      server.close();
    },
  };
}
