import browser, { type Cookies, type Tabs } from 'webextension-polyfill';
import { MINUTE, SECOND } from '../../core/base/time';
import type { QueueView } from '../../core/queue/view';
import { hostOf } from '../../core/url/address';
import { siteOf } from '../../core/url/site';
import { inContainer } from '../../platform/network/containers';
import type { Engine } from '../engine';

/** A check or a sign-in passes through several pages and cookies, and is tried once they have come to rest. */
const SETTLE_MS = 1500;
const MOST = { tries: 12, ms: 15 * MINUTE };
/** Looking also keeps the worker up, which would else miss the moment. */
const LOOK_EVERY_MS = 5 * SECOND;

/** That of a batch which waits at this host, by its own links or by a redirect. */
function containerAt(queue: QueueView, key: string): string | undefined {
  const link = [...queue.links()].find(({ host }) => queue.host(host)?.key === key);
  const lane = [...queue.lanesAt(key)].find(({ progress }) => progress.left > 0);
  return (link ? queue.batchOf(link.id) : lane && queue.batch(lane.batch))?.options.container;
}

/** Opens the address at which a host wants the user, and tries one link whenever they may have dealt with it there. */
export async function openHeldSite(engine: Engine, key: string, atHome = false): Promise<void> {
  const holdOf = (): unknown => engine.queue.host(key)?.record.hold;
  const hold = engine.queue.host(key)?.record.hold;
  if (!hold || !('site' in hold)) return;
  const command = (action: 'visited' | 'tryNow'): void =>
    engine.tell({ kind: 'command', command: { on: 'host', key, action } });
  command('visited');
  const url = atHome ? new URL(hold.site).origin : hold.site;
  const tab = await browser.tabs.create({ url, ...inContainer(containerAt(engine.queue, key)) });

  let settling: ReturnType<typeof setTimeout> | undefined;
  let triesLeft = MOST.tries;
  const mayHavePassed = (): void => {
    clearTimeout(settling);
    settling = setTimeout(() => triesLeft-- > 0 && command('tryNow'), SETTLE_MS);
  };
  const loaded = (id: number, { status }: Tabs.OnUpdatedChangeInfoType): void => {
    if (id === tab.id && status === 'complete') mayHavePassed();
  };
  const cookieSet = ({ cookie, removed }: Cookies.OnChangedChangeInfoType): void => {
    if (!removed && siteOf(cookie.domain.replace(/^\./, '')) === siteOf(hostOf(hold.site))) mayHavePassed();
  };
  browser.tabs.onUpdated.addListener(loaded);
  browser.cookies.onChanged.addListener(cookieSet);

  const endsAt = Date.now() + MOST.ms;
  const looking = setInterval(() => {
    if (holdOf() && triesLeft > 0 && Date.now() < endsAt) return void browser.runtime.getPlatformInfo();
    clearInterval(looking);
    browser.tabs.onUpdated.removeListener(loaded);
    browser.cookies.onChanged.removeListener(cookieSet);
  }, LOOK_EVERY_MS);
}
