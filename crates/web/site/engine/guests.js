// The workers in the sandbox, as the engine sees them. Each runs one program at a time, and all those of one job have
// the same interpreter.

/** @typedef {{number: number, port: MessagePort}} Guest */

/** The milliseconds in which an interpreter must start, even on a slow phone. */
const START_TIME = 90_000;

export class Guests {
  #frame;
  #started = 0;
  /** @type {Promise<Guest | undefined>[]} Those whose programs have been told to end, if they prove fit for another. */
  #spare = [];

  /** @param {MessagePort} frame */
  constructor(frame) {
    this.#frame = frame;
  }

  /** @returns {Promise<Guest>} One that is ready for a program. */
  async take() {
    while (this.#spare.length > 0) {
      const guest = await this.#spare.pop();
      if (guest) return guest;
    }
    const { port1: port, port2 } = new MessageChannel();
    const guest = { number: this.#started++, port };
    this.#frame.postMessage({ start: guest.number }, [port2]);
    return new Promise((resolve, reject) => {
      /** @type {(why: string) => void} */
      const fail = (why) => reject(new Error(`the interpreter did not start: ${why}`));
      const timer = setTimeout(fail, START_TIME, "it took too long");
      port.onmessage = ({ data }) => {
        clearTimeout(timer);
        if (data.isReady) resolve(guest);
        else fail(String(data.failure));
      };
    });
  }

  /**
   * @param {Guest} guest
   * @param {Promise<boolean>} isFit Whether its program has ended, and it can run another.
   */
  release(guest, isFit) {
    const kept = isFit.then((isFit) => {
      if (isFit) return guest;
      guest.port.close();
      this.#frame.postMessage({ kill: guest.number });
      return undefined;
    });
    this.#spare.push(kept);
  }
}
