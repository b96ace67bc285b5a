// Starts and ends the workers in which pasted code runs. The page gives this frame no origin, so they share no storage
// with it, and the frame's policy keeps them from the network. All that they need is handed to them.

"use strict";

/** @param {MessageEvent<{script: string, parts: Record<string, Blob>}>} event */
function serve({ data: { script, parts }, ports: [page] }) {
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  /** @type {Map<number, Worker>} */
  const workers = new Map();
  page.onmessage = ({ data: { ping, start, kill }, ports }) => {
    if (ping) page.postMessage(ping);
    workers.get(kill)?.terminate();
    workers.delete(kill);
    if (start === undefined) return;
    const worker = new Worker(address);
    worker.postMessage(parts, [...ports]);
    workers.set(start, worker);
  };
}

// Whoever else opens this file has not taken its origin away.
if (origin === "null") addEventListener("message", serve, { once: true });
