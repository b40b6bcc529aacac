import browser from 'webextension-polyfill';
import { SECOND } from '../../core/base/time';

/** The browser ends a worker 30 s after its last event or API call, even in mid-download. */
const HEARTBEAT_MS = 20 * SECOND;
/** No alarm is promised sooner than this. */
const SHORTEST_ALARM_MS = 30 * SECOND;
/** An alarm rings this much early, and a timer does the rest exactly. */
const WAKE_EARLY_MS = 10 * SECOND;
/** Work often comes in bursts, so what it needs is not put away at once. */
const LINGER_MS = 5 * SECOND;
const ALARM = 'wake';

/** What only a busy worker needs. */
interface Tools {
  prepare: () => void;
  rest: () => void;
}

/** Keeps the worker up while there is work, lets it sleep through long waits, and has an alarm bring it back. */
export class KeepAlive {
  readonly #tools: Tools;
  #heartbeat: ReturnType<typeof setInterval> | undefined;
  #lingering: ReturnType<typeof setTimeout> | undefined;
  /** Alarms do not survive an update, so at first nothing is assumed of them. */
  #alarm: 'unknown' | 'backstop' | number = 'unknown';

  constructor(tools: Tools) {
    this.#tools = tools;
  }

  get isUp(): boolean {
    return this.#alarm === 'backstop';
  }

  expectWorkIn(ms: number): void {
    if (ms < SHORTEST_ALARM_MS + WAKE_EARLY_MS) this.#stayUp();
    else this.#sleepUntil(Date.now() + ms - WAKE_EARLY_MS);
  }

  #stayUp(): void {
    if (this.#alarm === 'backstop') return;
    this.#alarm = 'backstop';
    clearTimeout(this.#lingering);
    this.#tools.prepare();
    this.#heartbeat = setInterval(() => void browser.runtime.getPlatformInfo(), HEARTBEAT_MS);
    // Restarts a worker that was ended all the same.
    void browser.alarms.create(ALARM, { periodInMinutes: SHORTEST_ALARM_MS / (60 * SECOND) });
  }

  #sleepUntil(when: number): void {
    if (this.#alarm === when || (typeof this.#alarm === 'number' && Math.abs(this.#alarm - when) < SECOND)) return;
    if (this.#alarm === 'backstop') this.#lingering = setTimeout(this.#tools.rest, LINGER_MS);
    this.#alarm = when;
    clearInterval(this.#heartbeat);
    if (when < Infinity) void browser.alarms.create(ALARM, { when });
    else void browser.alarms.clear(ALARM);
  }
}
