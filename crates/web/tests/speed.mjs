// A benchmark: counts n = 16 in the playground's Race and natively, by turns. `.ci/run site-speed` runs it.

import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import path from "node:path";
import { TARGET, start } from "./browser.mjs";

const ROUNDS = 7;
const NATIVE = "bench 16 --strategy colour --simd portable --threads 1 --budget 2s --format json".split(" ");

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

function natively() {
  const results = JSON.parse(execFileSync(path.join(TARGET, "release/queens"), NATIVE, { stdio: "pipe" }));
  return 1000 * median(results.cells[0].samples.map((sample) => sample.seconds));
}

async function inRace(visit) {
  await visit.click("#race .start");
  await visit.finished("race");
  return Number((await visit.text("#race tbody")).match(/14772512([\d.]+) ms/)[1]);
}

const site = await start();
const rounds = [];
for (let round = 0; round < ROUNDS; round++) {
  rounds.push([await site.visit("part=race&from=16&to=16&race=colour", inRace), natively()]);
}
await site.stop();

const ratios = rounds.map(([browser, native]) => browser / native);
const [browser, native] = [0, 1].map((side) => median(rounds.map((round) => round[side])).toFixed(1));
console.log(`${site.version} on ${cpus()[0].model}: ${browser} ms, and natively ${native} ms`);
console.log(`ratio ${median(ratios).toFixed(2)}, from ${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`);
