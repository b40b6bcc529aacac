// Hands links to the worker, and shows beside each how it is doing.
import browser from 'webextension-polyfill';
import { SECOND } from '../core/base/time';
import { ask } from '../platform/messages/ask';
import { CHANGED, type LinkState } from '../protocol';
import { addToOverlay, showBanner, style } from './overlay';
import type { Seen } from './sightings';
import { sourcePage } from './source-page';

const COLOURS: Record<LinkState, string> = {
  queued: '#4a5550',
  waiting: '#875200',
  saved: '#27684a',
  failed: '#ad241c',
};
/** While nothing changes, the worker is asked ever more rarely, and in the end so rarely that it can sleep. */
const POLL_MS = { first: 300, growth: 1.15, most: 60 * SECOND };

const marks = new Map<Element, HTMLElement>();

export async function archive(seen: Seen[], chosen: boolean): Promise<void> {
  const page = await sourcePage();
  const started = await ask('archive', { scan: { page, sightings: seen.map(({ sighting }) => sighting) }, chosen });
  if (!started) {
    const banner = showBanner(browser.i18n.getMessage('nothingToArchive'));
    setTimeout(() => banner.remove(), 3 * SECOND);
    return;
  }
  const waiting = Map.groupBy(seen, ({ sighting }) => sighting.url);
  void follow(
    started.batch,
    started.urls.map((url) => waiting.get(url)?.shift()?.element),
  );
}

async function follow(batch: number, elements: (Element | undefined)[]): Promise<void> {
  let before = '';
  for (let waitMs = POLL_MS.first; ; waitMs = Math.min(POLL_MS.most, waitMs * POLL_MS.growth)) {
    const states = await ask('linkStates', { batch });
    for (const [position, state] of states.entries()) show(elements[position], state);
    placeMarks();
    if (states.every((state) => state === 'saved')) return;
    if (states.join() !== before) [before, waitMs] = [states.join(), POLL_MS.first];
    // A failed link moves only when the user retries it.
    await news(states.every((state) => state === 'saved' || state === 'failed') ? undefined : waitMs);
  }
}

/** Settles when the worker says that a command has changed something, or after `ms`. */
function news(ms: number | undefined): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const heard = (message: unknown): undefined => {
    if (message === CHANGED) resolve();
  };
  browser.runtime.onMessage.addListener(heard);
  if (ms !== undefined) setTimeout(resolve, ms);
  return promise.finally(() => browser.runtime.onMessage.removeListener(heard));
}

function show(element: Element | undefined, state: LinkState): void {
  if (!element) return;
  if (marks.size === 0)
    for (const event of ['scroll', 'resize']) addEventListener(event, placeMarks, { capture: true, passive: true });
  const mark =
    marks.get(element) ??
    addToOverlay({ padding: '0 5px', 'border-radius': '8px', 'font-size': '10px', 'line-height': '14px' });
  marks.set(element, mark);
  mark.textContent = browser.i18n.getMessage(`mark_${state}`);
  style(mark, { background: COLOURS[state] });
}

function placeMarks(): void {
  // All are measured before any is moved, which costs one layout.
  const places = Array.from(marks, ([element, mark]) => ({ mark, box: element.getClientRects()[0] }));
  for (const { mark, box } of places) {
    style(
      mark,
      box
        ? { display: 'block', top: `${box.top - 8}px`, left: `${Math.min(box.right - 12, innerWidth - 70)}px` }
        : { display: 'none' },
    );
  }
}
