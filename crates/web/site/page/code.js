// Your code: the verdict on what is in the editor, its search on the board, and its time.

import { Runner, copyLink, leadToPlayer, sentence, showPlayer, showTimes } from "./controls.js";
import { element, locate } from "./dom.js";
import { Editor } from "./editor.js";
import { Engine } from "./engine.js";
import * as link from "./link.js";
import { openSandbox, supplies } from "./sandbox.js";

/** The characters of the longest code. A solution has a few thousand. */
const LONGEST = 200_000;

/** @param {HTMLElement} part */
export function setUpCode(part) {
  const engine = new Engine();
  const editor = new Editor(part);
  const incomplete = locate(part, "[name=incomplete]", HTMLInputElement);
  const toPlayer = locate(part, ".to-player", HTMLButtonElement);
  /** @type {(name: string) => HTMLElement} */
  const output = (name) => {
    const holder = locate(part, `.${name}`, HTMLElement);
    locate(part, `section:has(> .${name})`, HTMLElement).hidden = false;
    return holder;
  };

  /** @param {import("../engine/jobs.js").News} news */
  function hear({ doing, verdict, printed, player, remark, times }) {
    if (doing) runner.doing(doing);
    if (printed) output("printed").textContent = printed;
    if (player) showPlayer(output("player"), player);
    if (player) toPlayer.hidden = false;
    if (remark) output("player").replaceChildren(element("p", sentence(remark)));
    if (times) showTimes(output("times"), times);
    if (verdict) {
      const holder = output("verdict");
      holder.innerHTML = verdict.html;
      holder.dataset.verdict = verdict.word;
      locate(part, ".options", HTMLElement).hidden = !/\s--[a-z]/.test(holder.textContent ?? "");
      runner.say(`Verdict: ${verdict.word}.`);
    }
  }

  const runner = new Runner(part, async (stopped) => {
    part.querySelectorAll(".results > section").forEach((section) => section.toggleAttribute("hidden", true));
    toPlayer.hidden = true;
    await editor.opened;
    const { text, language } = editor;
    if (text.trim() === "") throw new Error("there is no code; paste some, or choose an example");
    if (text.length > LONGEST) throw new Error(`the code has more than ${LONGEST.toLocaleString("en")} characters`);
    if (!("Suspending" in WebAssembly)) throw new Error("running code needs Chrome 137, Firefox 153, Safari 27 or later");
    if (language === "python") runner.doing("fetching Python, which is 13 MB");
    const supplied = await supplies(language);
    stopped.throwIfAborted();

    stopped.addEventListener("abort", () => engine.stop());
    const width = locate(part, ".results", HTMLElement).clientWidth;
    const job = { isPython: language === "python", text, incomplete: incomplete.checked, width };
    await engine.run({ code: job }, hear, openSandbox(supplied, stopped));
    return `Finished. Verdict: ${output("verdict").dataset.verdict}.`;
  });

  leadToPlayer(part);
  incomplete.checked = link.text("incomplete") === "1";
  incomplete.addEventListener("change", () => link.save({ incomplete: incomplete.checked ? 1 : undefined }));
  copyLink(locate(part, ".share", HTMLButtonElement), () => ({ code: editor.text, language: editor.language }));
  locate(part, "textarea", HTMLElement).addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) locate(part, ".start", HTMLElement).click();
  });
}
