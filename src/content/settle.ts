import { SECOND } from '../core/base/time';
import { sleep } from '../platform/sleep';

const STEP_MS = 100;
/** A feed without end is followed this far. */
const MOST_SCREENS = 60;
const QUIET_MS = 0.5 * SECOND;
const LONGEST_MS = 3 * SECOND;

/** Scrolls through the page, so that it brings in what it loads only when seen, and waits until it stops changing. */
export async function settle(): Promise<void> {
  const inner = [...document.querySelectorAll('body *')].filter(
    (one) =>
      one.clientHeight > innerHeight / 2 &&
      one.scrollHeight > 1.5 * one.clientHeight &&
      /auto|scroll/.test(getComputedStyle(one).overflowY),
  );
  await quiet();
  for (const box of [document.scrollingElement ?? document.documentElement, ...inner.slice(0, 2)]) {
    const hasMore = (): boolean => box.scrollTop + box.clientHeight < box.scrollHeight - 1;
    for (let screens = 0; hasMore() && screens < MOST_SCREENS; screens++) {
      box.scrollBy({ top: 0.9 * box.clientHeight, behavior: 'instant' });
      await drawn();
      await (hasMore() ? sleep(STEP_MS) : quiet());
    }
    box.scrollTo({ top: 0, behavior: 'instant' });
  }
}

/** A page learns what has come into view only when it is drawn, which a busy machine puts off. */
function drawn(): Promise<unknown> {
  const frame = new Promise((resolve) => requestAnimationFrame(resolve));
  return Promise.race([frame, sleep(document.hidden ? 0 : LONGEST_MS)]);
}

export async function quiet(): Promise<void> {
  const startedAt = performance.now();
  let changedAt = startedAt;
  const observer = new MutationObserver(() => (changedAt = performance.now()));
  observer.observe(document, { subtree: true, childList: true, characterData: true });
  while (performance.now() - changedAt < QUIET_MS && performance.now() - startedAt < LONGEST_MS) await sleep(STEP_MS);
  observer.disconnect();
}
