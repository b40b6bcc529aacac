import type { BatchView } from '../../core/batch/batch';
import type { Capture } from '../../core/http/hop';
import { outcomeOf } from '../../core/link/status';
import { Claims } from '../../core/names/claims';
import { formatOf } from '../../core/output/formats';
import type { QueueView } from '../../core/queue/view';
import { pageKey } from '../../core/url/crawl';
import type { Lists } from '../store/lists';
import type { Store } from '../store/store';
import { pathOf } from './paths';
import { inFolder } from './receipts';

interface Ports {
  queue: QueueView;
  lists: Lists;
  store: Store;
}

/** Where each page and file of a site lies in its copy, or is about to. */
export class SiteMap {
  /** By the key of each address, and by the id of each page that is still to be saved. A duplicate has no id here. */
  readonly #byKey = new Map<string, string>();
  readonly #byId = new Map<number, string>();
  readonly #claims = new Claims();

  static async of(batch: BatchView, { queue, lists, store }: Ports): Promise<SiteMap> {
    const map = new SiteMap();
    const { table, options } = batch;
    const waiting = [];
    // Pages that are saved while this reads must count as they were at its start.
    const captures = new Map(
      [...queue.links()].flatMap(({ id, state }) =>
        'capture' in state && state.capture.toCopy ? [[id, state.capture]] : [],
      ),
    );
    for await (const { first, links } of lists.all(batch.id)) {
      if (table.isPart(first)) continue;
      const results = await store.results(links.map((_, nth) => batch.idAt(first + nth)));
      for (const [nth, link] of links.entries()) {
        const [id, file] = [batch.idAt(first + nth), results[nth]?.file];
        const capture = captures.get(id);
        if (capture) waiting.push({ id, link, capture });
        else if (file && outcomeOf(table.statusAt(first + nth)) === 'done')
          await map.#add(
            [pageKey(link.url), pageKey(file.url)],
            formatOf(options) ? file.path : inFolder(batch, file.path),
          );
      }
    }
    for (const { id, link, capture } of waiting) {
      const keys = [pageKey(link.url), ...signsOf(capture)];
      const twin = keys.map((key) => map.#byKey.get(key)).find(Boolean);
      if (twin) for (const key of keys) map.#byKey.set(key, map.#byKey.get(key) ?? twin);
      else map.#byId.set(id, await map.#add(keys, pathOf(batch, id, link, capture)));
    }
    return map;
  }

  /** None for a page that is another's duplicate. */
  pathOf(id: number): string | undefined {
    return this.#byId.get(id);
  }

  get paths(): Map<string, string> {
    return this.#byKey;
  }

  async #add(keys: string[], wanted: string): Promise<string> {
    const path = await this.#claims.take(0, '', wanted);
    for (const key of keys) this.#byKey.set(key, path);
    return path;
  }
}

/** What two addresses of one page share: where they lead, their bytes, or what they call themselves. */
function signsOf({ reply: { url }, sha256, size, toCopy }: Capture): string[] {
  // Many a site gives all its pages one canonical address by mistake.
  const named = toCopy?.canonical && `${toCopy.canonical} ${toCopy.title} ${size}`;
  return [pageKey(url), `${new URL('.', url).href} ${sha256}`, ...(named ? [named] : [])];
}
