// Watch, Play, Race and the page as a whole. The tests that begin with "main" also run in Firefox.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { SITE, require, start } from "./browser.mjs";

const site = await start();
after(() => site.stop());

const labelOf = (visit, ...square) => visit.page.$eval(visit.square(...square), (cell) => cell.ariaLabel);
const sections = (frame, part) => frame.$$eval(`section ${part}`, (all) => all.map((it) => it.textContent));

test("without Python the site is under 1 MB compressed, and names no folder of this machine", () => {
  const files = readdirSync(SITE, { recursive: true }).filter((name) => /^(?!python).*\./.test(name));
  assert.ok(files.some((name) => name.endsWith(".wasm")));
  const contents = files.map((name) => readFileSync(path.join(SITE, name)));
  const bytes = contents.reduce((sum, content) => sum + gzipSync(content).length, 0);
  assert.ok(bytes < 1_000_000, `${bytes} bytes`);
  assert.ok(!contents.some((content) => content.includes(`${path.dirname(SITE)}/`) || content.includes("/.cargo/")));
});

test("main: Watch plays the searches of a board that was set up by clicking, and a link holds it", () =>
  site.visit("", async (visit) => {
    assert.deepEqual(await sections(await visit.player("watch"), "h2"), ["naive", "marking", "bitmask", "dlx"]);
    await visit.page.select("[name=n]", "5");
    await visit.click("#watch [value=marking]");
    await visit.click(visit.square("watch", 0, 0));
    await visit.click("[value=block]");
    await visit.click(visit.square("watch", 1, 2));
    await visit.reload("blocked=1-2");
    assert.equal(await labelOf(visit, "watch", 0, 0), "row 0, column 0: fixed queen");
    assert.equal(await labelOf(visit, "watch", 1, 2), "row 1, column 2: blocked");

    const player = await visit.player("watch", /n = 5.*1 blocked/);
    assert.deepEqual(await sections(player, "h2"), ["naive", "bitmask", "dlx"]);
    await player.$eval("#end", (button) => button.click());
    assert.deepEqual(await sections(player, ".found"), Array(3).fill("0 3 1 4 2"));
    assert.ok(!site.requests.some((request) => request.includes("python")));
  }));

test("Watch asks for a strategy, and plays a local search from its seed", () =>
  site.visit("n=8&watch=&seed=3", async (visit) => {
    await visit.until("#watch .status", /Choose a strategy/);
    await visit.click("#watch [value=climb]");
    assert.deepEqual(await sections(await visit.player("watch"), "h2"), ["climb"]);
    await visit.page.waitForSelector("#watch .player[aria-busy=false]");
    const steps = () => visit.page.$eval("#watch iframe", (frame) => frame.srcdoc);
    const before = await steps();
    await visit.page.select("[name=seed]", "4");
    await visit.page.waitForSelector("#watch .player[aria-busy=false]");
    assert.notEqual(await steps(), before);
  }));

test("Watch names two fixed queens that attack each other", () =>
  site.visit("fixed=0-0,2-2", (visit) => visit.until("#watch .status", /0,0 and 2,2 share a diagonal/)));

test("a link that was mangled opens with what can be read of it", () =>
  site.visit("v=2&part=nowhere&n=999&fixed=0-1,0-1,9-9,x,-1-2,<b>&watch=dlx,<b>&seed=", async (visit) => {
    assert.deepEqual(await sections(await visit.player("watch", /n = 6.*1 fixed/), "h2"), ["dlx"]);
    assert.match(await visit.text("#banner:not([hidden])"), /later version/);
  }));

test("main: Play counts what is left, shows an attack, and undoes", () =>
  site.visit("part=play", async (visit) => {
    await visit.until("#play .status", /92 solutions are left/);
    await visit.click(visit.square("play", 0, 0));
    await visit.until("#play .status", /1 of 8 queens\. 4 solutions/);
    assert.equal(await labelOf(visit, "play", 3, 3), "row 3, column 3: attacked from row 0, column 0");
    await visit.click(visit.square("play", 3, 3));
    await visit.until("#play .status", /on row 3, column 3 is attacked from row 0, column 0/);
    await visit.click(".hint");
    await visit.until("#play .status", /take the queen off row 3, column 3/);
    await visit.reload("queens=0-0,3-3");
    await visit.click(".undo");
    await visit.until("#play .status", /4 solutions/);
  }));

test("the hints solve a generated puzzle, whose own queens stay", () =>
  site.visit("part=play&play=12", async (visit) => {
    await visit.until("#play .status", /14,200 solutions/);
    await visit.click(".puzzle");
    const [given] = (await visit.until("#play .status", /1 solution is left/)).match(/\d+/);
    await visit.click("#play .fixed");
    await visit.until("#play .status", /stays/);
    for (let queens = Number(given); queens < 12; queens++) {
      await visit.click(".hint");
      await (await visit.page.waitForSelector("#play .hinted")).click();
    }
    await visit.until("#play .status", /^Solved/);
  }));

test("the keyboard reaches each part, and plays on the board", () =>
  site.visit("play=4", async (visit) => {
    const press = async (...keys) => {
      for (const key of keys) await visit.page.keyboard.press(key);
    };
    await press("Tab", "ArrowRight");
    await visit.until("#play .status", /2 solutions/);
    // Past the link, the size, and the buttons for a puzzle and to clear.
    await press(...Array(5).fill("Tab"), "ArrowRight", "Enter", "ArrowDown", "End", "Space", "ArrowDown", "Home", "Enter");
    await press("Tab", "Enter");
    await visit.until("#play .status", /put a queen on row 3, column 2/);
    await visit.page.focus("#play-tab");
    await press("End");
    await visit.page.waitForSelector("#code:not([hidden])");
  }));

/** The count in each row of the table that has one, such as `8 dlx 92`. */
const counts = (visit) =>
  visit.page.$$eval("#race tbody tr", (rows) => rows.map((row) => Array.from(row.cells, (cell) => cell.textContent)));

test("main: Race draws as results come, and every strategy has the published counts", () =>
  site.visit("part=race&from=10&to=11&race=naive,marking,bitmask,dlx,join,simd,bitcover,colour,forward", async (visit) => {
    await visit.click("#race .start");
    await visit.page.waitForFunction(() => document.querySelector("#race .chart") && !document.querySelector("#race .stop").disabled);
    await visit.finished("race");
    assert.deepEqual((await counts(visit)).map((row) => row[2]), [...Array(9).fill("724"), ...Array(9).fill("2680")]);
    assert.match(await visit.text("#race .times"), /checked against the published/);
  }));

test("the vector code counts large boards rightly, and a slow strategy runs out of time", () =>
  site.visit("part=race&from=16&to=17&race=naive,join,colour", async (visit) => {
    await visit.click("#race .start");
    await visit.finished("race");
    const rows = await counts(visit);
    assert.deepEqual(rows.map((row) => row[2]), ["", "14772512", "14772512", "", "95815104", "95815104"]);
    assert.match(rows[0].join(), /timeout/);
  }));

test("main: Stop ends a race, and the next one runs", () =>
  site.visit("part=race&from=20&to=20&race=naive,marking,bitmask,dlx", async (visit) => {
    await visit.click("#race .start");
    await visit.until("#race .doing", /naive/);
    await visit.click("#race .stop");
    await visit.until("#race .status", /Stopped/);
    await visit.page.select("[name=from]", "4");
    await visit.page.select("[name=to]", "4");
    await visit.click("#race .start");
    await visit.finished("race");
    assert.deepEqual((await counts(visit)).map((row) => row[2]), Array(4).fill("2"));
  }));

test("a browser that cannot suspend WebAssembly is told so when it runs code", () =>
  site.visit("part=code", async (visit) => {
    await visit.page.evaluate(() => delete WebAssembly.Suspending);
    await visit.click("#code .start");
    await visit.until("#code .status", /needs Chrome 137/);
  }));

for (const [scheme, viewport] of [
  ["light", { width: 1366, height: 850 }],
  ["dark", { width: 1366, height: 850 }],
  ["light", { width: 320, height: 640, isMobile: true, hasTouch: true }],
]) {
  test(`each part fits and has its labels and its contrast, ${scheme}, ${viewport.width} pixels wide`, () => {
    const prepare = async (page) => {
      await page.setViewport(viewport);
      await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
    };
    const use = async (visit) => {
      await visit.page.evaluate(readFileSync(require.resolve("axe-core"), "utf8"));
      const fill = {
        watch: () => visit.player("watch"),
        play: () => visit.until("#play .status", /attacked/),
        race: () => visit.click("#race .start").then(() => visit.finished("race")),
        code: () => visit.verdict().then(() => visit.finished("code")),
      };
      for (const [part, use] of Object.entries(fill)) {
        await visit.click(`#${part}-tab`);
        await use();
        await visit.page.$$eval("details", (all) => all.forEach((details) => (details.open = true)));
        const { violations } = await visit.page.evaluate("axe.run({ iframes: false })");
        assert.deepEqual(violations.map(({ id, nodes }) => `${part}: ${id}: ${nodes[0].html}`), []);
        assert.ok((await visit.page.evaluate("document.documentElement.scrollWidth")) <= viewport.width, part);
      }
    };
    return site.visit("queens=0-0,1-1&to=9&race=bitmask,dlx", use, prepare);
  });
}
