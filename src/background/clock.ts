import { nextReading, type ClockState } from '../core/base/time';

/** The time as the queue knows it: the system's, except that it never goes back. */
export class Clock {
  #state: ClockState;
  #steadyAt = performance.now();

  constructor(stored: ClockState = { at: 0, aheadMs: 0 }) {
    this.#state = stored;
  }

  get state(): ClockState {
    return this.#state;
  }

  now(): number {
    const steadyAt = performance.now();
    this.#state = nextReading(this.#state, Date.now(), steadyAt - this.#steadyAt);
    this.#steadyAt = steadyAt;
    return this.#state.at;
  }
}
