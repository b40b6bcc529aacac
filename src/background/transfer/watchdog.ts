/** Aborts a request that keeps Mosey waiting too long. It runs only while Mosey is really waiting for the host. */
export class Watchdog {
  readonly signal: AbortSignal;
  readonly #own = new AbortController();

  constructor(cancelled: AbortSignal) {
    this.signal = AbortSignal.any([cancelled, this.#own.signal]);
  }

  get timedOut(): boolean {
    return this.#own.signal.aborted;
  }

  async within<Value>(ms: number, pending: Promise<Value>): Promise<Value> {
    const timer = setTimeout(() => this.#own.abort(), ms);
    try {
      return await pending;
    } finally {
      clearTimeout(timer);
    }
  }
}
