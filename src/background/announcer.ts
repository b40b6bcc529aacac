import browser from 'webextension-polyfill';
import { CHANGED } from '../protocol';

const EVERY_MS = 250;
const COLOURS = { calm: '#2f6b4f', needsYou: '#b3261e' };

export interface Badge {
  left: number;
  needsYou: boolean;
}

/** Tells the toolbar badge and open panels of changes, a few times a second at most. */
export class Announcer {
  readonly #badge: () => Badge;
  #due = false;
  #shown: string | undefined;
  /** A panel may have stayed open while the worker slept. */
  #watched = true;

  constructor(badge: () => Badge) {
    this.#badge = badge;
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

    const { left, needsYou } = this.#badge();
    const count = left > 0 ? new Intl.NumberFormat(undefined, { notation: 'compact' }).format(left) : '';
    const text = needsYou ? `${count}!` : count;
    if (text === this.#shown) return;
    this.#shown = text;
    void browser.action.setBadgeText({ text });
    void browser.action.setBadgeBackgroundColor({ color: COLOURS[needsYou ? 'needsYou' : 'calm'] });
  }
}
