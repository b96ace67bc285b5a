// Race: the strategies are timed on the visitor's machine.

import { Runner, chooseNumber, chooseStrategies, showTimes } from "./controls.js";
import { locate } from "./dom.js";
import { Engine } from "./engine.js";

/**
 * @param {HTMLElement} part
 * @param {import("../engine/jobs.js").About} about
 */
export function setUpRace(part, about) {
  const engine = new Engine();
  const from = chooseNumber(locate(part, "[name=from]", HTMLSelectElement));
  const to = chooseNumber(locate(part, "[name=to]", HTMLSelectElement));
  const counters = about.strategies.filter((strategy) => strategy.counts);
  const strategies = chooseStrategies(locate(part, "[name=race]", HTMLFieldSetElement), counters);
  const times = locate(part, ".times", HTMLElement);

  const runner = new Runner(part, async (stopped) => {
    stopped.addEventListener("abort", () => engine.stop());
    times.replaceChildren();
    const job = { from: Number(from.value), to: Number(to.value), strategies: strategies(), width: times.clientWidth };
    await engine.run({ race: job }, (news) => {
      if (news.doing) runner.doing(news.doing);
      if (news.times) showTimes(times, news.times);
    });
    return "Finished.";
  });
}
