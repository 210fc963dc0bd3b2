// One try at loading something: how it fails, and how long it may stand still.

const PATIENCE_SECONDS = 15;

/** @typedef {"network" | "missing" | "damaged" | "stalled" | "update" | "cut_off" | "no_wasm" | "too_old"} Cause */

export class LoadError extends Error {
  /**
   * @param {Cause} cause Its sentence is in the catalogue, under "load.".
   * @param {string} detail Shown in any language, so it holds names and numbers only.
   */
  constructor(cause, detail = "") {
    super(detail, { cause });
  }
}

export class Attempt {
  #requests = new AbortController();
  #idleSeconds = 0;
  #patience;
  signal = this.#requests.signal;

  constructor(patienceSeconds = PATIENCE_SECONDS) {
    this.#patience = patienceSeconds;
  }

  moved() {
    this.#idleSeconds = 0;
  }

  /** A request that is left open makes every later one for the same file wait behind it. */
  abort() {
    this.#requests.abort();
  }

  /**
   * Settles as `work` does, unless nothing moves for too long.
   * @template T
   * @param {Promise<T>} work
   * @returns {Promise<T>}
   */
  unlessStalled(work) {
    let ticks = 0;
    /** @type {Promise<never>} */
    const stall = new Promise((_, reject) => {
      // Counting ticks, not time, forgives a busy or sleeping device.
      ticks = setInterval(() => {
        this.#idleSeconds += 1;
        if (this.#idleSeconds > this.#patience) reject(new LoadError("stalled"));
      }, 1000);
    });
    return Promise.race([work, stall]).finally(() => clearInterval(ticks));
  }
}
