// One page's timers, in virtual time. Python decides when time moves.

/**
 * @typedef {object} Timer
 * @property {number} due
 * @property {() => void} run
 * @property {number} depth How many zero-delay timers in a row led to this one.
 * @property {number} [interval]
 */

// Browsers slow a chain of zero-delay timers too. Without that, one would never settle.
const MAX_ZERO_DELAY_CHAIN = 1000;
const SLOWED_DELAY = 4;

export class Timers {
  now = 0;
  /** Ids rise, and a Map keeps their order. @type {Map<number, Timer>} */
  #timers = new Map();
  /** @type {Map<number, () => void>} */
  #frames = new Map();
  #lastId = 0;
  #depth = 0;

  /** @param {() => void} run @param {unknown} delay @param {boolean} [repeats] */
  set(run, delay, repeats = false) {
    // Browsers keep a delay in 32 bits, so a longer one fires at once.
    const asked = Math.max(0, Number(delay) | 0);
    const isSlowed = asked === 0 && (repeats || this.#depth >= MAX_ZERO_DELAY_CHAIN);
    const wait = isSlowed ? SLOWED_DELAY : asked;
    const depth = wait === 0 ? this.#depth + 1 : 0;
    return this.#add({ due: this.now + wait, run, depth, interval: repeats ? wait : undefined });
  }

  /** For the gateway's own steps, which are never slowed. @param {number} due @param {() => void} run */
  at(due, run) {
    return this.#add({ due, run, depth: this.#depth });
  }

  /** @param {() => void} run */
  onFrame(run) {
    this.#frames.set(++this.#lastId, run);
    return this.#lastId;
  }

  /** @param {number} id */
  clear(id) {
    this.#timers.delete(id);
    this.#frames.delete(id);
  }

  /** The timer that is due first, and of those the oldest. */
  get next() {
    let first = null;
    for (const entry of this.#timers) if (!first || entry[1].due < first[1].due) first = entry;
    return first;
  }

  /** The id that the next timer will be above. */
  get mark() {
    return this.#lastId;
  }

  /** Whether work begun at `mark` might be waiting on a timer: any but an older interval. @param {number} mark */
  mightWake(mark) {
    return [...this.#timers].some(([id, timer]) => id > mark || !timer.interval);
  }

  /** Returns false if none is due. An overdue interval fires once, however late it is. */
  fireOne() {
    const next = this.next;
    if (!next || next[1].due > this.now) {
      this.#depth = 0;
      return false;
    }
    const [id, timer] = next;
    if (timer.interval) timer.due = this.now + timer.interval;
    else this.#timers.delete(id);
    this.#depth = timer.depth;
    timer.run();
    return true;
  }

  /** Returns false if nothing asked for a frame. */
  paintFrame() {
    const ids = [...this.#frames.keys()];
    for (const id of ids) {
      const run = this.#frames.get(id);
      this.#frames.delete(id);
      run?.();
    }
    return ids.length > 0;
  }

  /** @param {Timer} timer */
  #add(timer) {
    this.#timers.set(++this.#lastId, timer);
    return this.#lastId;
  }
}
