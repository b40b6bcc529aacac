import { SECOND } from '../../core/base/time';

/** A changed cap and a cancel are noticed this soon. */
const LOOK_EVERY_MS = 200;

/** A cap on bytes per second that transfers share. They are served in the order they came. */
export class Bandwidth {
  readonly #bytesPerSecond: () => number;
  #spent = 0;
  #earned = 0;
  #earnedAt = performance.now();

  /** A cap of zero means none. */
  constructor(bytesPerSecond: () => number) {
    this.#bytesPerSecond = bytesPerSecond;
  }

  async spend(bytes: number, signal: AbortSignal): Promise<void> {
    this.#earn();
    const owed = (this.#spent += bytes);
    for (let rate = this.#earn(); this.#earned < owed && !signal.aborted; rate = this.#earn()) {
      const waitMs = Math.min(LOOK_EVERY_MS, Math.ceil(((owed - this.#earned) * SECOND) / rate));
      await new Promise((resolve) => setTimeout(resolve, waitMs));
    }
  }

  /** Idle time earns only what makes up for late timers, so there is no burst. */
  #earn(): number {
    const [now, rate] = [performance.now(), this.#bytesPerSecond()];
    const earned = this.#earned + ((now - this.#earnedAt) * rate) / SECOND;
    this.#earned = rate === 0 ? this.#spent : Math.min(earned, this.#spent + rate / 20);
    this.#earnedAt = now;
    return rate;
  }
}
