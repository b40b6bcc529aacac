import browser from 'webextension-polyfill';
import { needs } from '../../core/view/needs';
import { linksLeft } from '../../core/view/overview';
import { CHANGED } from '../../protocol';
import type { Engine } from '../engine';
import { Notifier } from './notifier';

const EVERY_MS = 250;
const COLOURS = { calm: '#2f6b4f', paused: '#59635d', needsYou: '#b3261e' };

/** Tells open panels, the toolbar badge and the user of changes, a few times a second at most. */
export class Announcer {
  readonly #engine: Engine;
  readonly #notifier: Notifier;
  readonly #ended: () => void;
  #due = false;
  #shown: string | undefined;
  /** A panel may have stayed open while the worker slept. */
  #watched = true;

  /** `ended` is told when any batch has. */
  constructor(engine: Engine, ended: () => void) {
    this.#ended = ended;
    this.#engine = engine;
    this.#notifier = new Notifier(engine.queue, engine.now);
  }

  /** A page is told of one change for each time it looks, so a closed or slow one costs nothing. */
  watched(): void {
    this.#watched = true;
  }

  changed(): void {
    if (!this.#due) setTimeout(() => this.#announce(), EVERY_MS);
    this.#due = true;
  }

  #announce(): void {
    this.#due = false;
    // It rejects when no page is open.
    if (this.#watched) browser.runtime.sendMessage(CHANGED).catch(() => {});
    this.#watched = false;

    const { queue, now, isStopped } = this.#engine;
    const current = needs(queue, now);
    if (this.#notifier.check(queue, current, now)) this.#ended();
    this.#showBadge(linksLeft(queue), current.length > 0 || isStopped, queue.isAllPaused);
  }

  #showBadge(left: number, needsYou: boolean, isPaused: boolean): void {
    const count = left > 0 ? new Intl.NumberFormat(undefined, { notation: 'compact' }).format(left) : '';
    const text = needsYou ? `${count}!` : isPaused ? '❚❚' : count;
    if (text === this.#shown) return;
    this.#shown = text;
    void browser.action.setBadgeText({ text });
    void browser.action.setBadgeBackgroundColor({
      color: COLOURS[needsYou ? 'needsYou' : isPaused ? 'paused' : 'calm'],
    });
  }
}
