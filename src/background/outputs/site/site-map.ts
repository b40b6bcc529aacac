import { LRUCache } from 'lru-cache';
import mime from 'mime';
import { hashOf } from '../../../core/base/hash';
import type { BatchView } from '../../../core/batch/batch';
import { findablePart, mentionOf, readMention, type Mention } from '../../../core/copy/mentions';
import type { FileResult } from '../../../core/link/file-result';
import { outcomeOf } from '../../../core/link/status';
import { namesAPage } from '../../../core/names/endings';
import { fitPath } from '../../../core/names/fit';
import { formatOf } from '../../../core/output/formats';
import { likelyPath, relativeAddress } from '../../../core/output/site-path';
import { Evidence } from '../../../core/take/evidence';
import { hintOf } from '../../../core/take/hints';
import { withoutFragment } from '../../../core/url/address';
import { pageKey } from '../../../core/url/crawl';
import { placeIn, routeOf } from '../../../core/url/route';
import { Items } from '../../sources/items';
import { Lists } from '../../store/lists';
import { Store } from '../../store/store';
import { inFolder } from '../receipts';

/** Where an address leads in a site's copy. With no path, it leads to the site. */
interface Target {
  path?: string;
  /** Whether a page may frame or play it. Only a copy is sure to run no script. */
  mayBeShown?: boolean;
  isSettled: boolean;
}

interface Ports {
  store: Store;
  /** Stores what has ended so far. */
  flush: () => Promise<unknown>;
  items: Items;
  lists: Lists;
}

export interface Linking {
  changes: Map<Mention, Mention>;
  /** Those that the crawl knows, each as it is written and as it was. */
  open: [written: Mention, own: Mention][];
  /** Those that it does not. */
  unknown: Set<Mention>;
}

interface Found {
  mention: Mention;
  /** The position of its link. */
  key: number;
  written: Mention;
  isSettled: boolean;
  /** As the crawl spells it. */
  was: Mention;
}

const MOST_TWINS = 5;

const plays = (path: string): boolean => /^(audio|video)\//.test(mime.getType(path) ?? '');

/** Where a site's pages and files lie in its copy. A link to one that is still to come is a guess, to be put right later. */
export class SiteMap {
  readonly #batch: BatchView;
  readonly #ports: Ports;
  readonly #evidence: Evidence;
  /** By position. */
  readonly #saved = new Map<number, Target | { twin: string }>();
  readonly #earlier = new Map<number, FileResult | undefined>();
  /** Most links are on many pages. */
  readonly #guesses = new LRUCache<string, Target>({ max: 10_000, memoMethod: (url) => this.#guess(url) });

  constructor(batch: BatchView, evidence: Evidence, ports: Ports) {
    this.#batch = batch;
    this.#evidence = evidence;
    this.#ports = ports;
  }

  /** Spares a look-up. `path` is inside the folder. */
  noteSaved(position: number, path: string, isCopy: boolean): void {
    this.#saved.set(position, { path, mayBeShown: isCopy || plays(path), isSettled: true });
  }

  /** Where the crawl has an address, if it has fetched it or is going to. */
  positionOf(url: string): number | undefined {
    const position = this.#positionOf(url);
    const status = position === undefined ? 'leftOut' : this.#batch.table.statusAt(position);
    return /^(left|done)$/.test(outcomeOf(status)) && status !== 'leftOut' && status !== 'beyond'
      ? position
      : undefined;
  }

  /** For the page of this link, which lies at this path. Addresses that the crawl does not know stay as they are. */
  async link(page: { position: number; path: string }, mentions: Mention[]): Promise<Linking> {
    const [found, unknown] = [[] as Found[], new Set(mentions)];
    for (const mention of mentions) {
      const { address, isShown } = readMention(mention);
      // A drawing's attribute, or a sheet's string, may hold anything.
      if (!URL.canParse(address)) continue;
      const { url, place } = this.#pageAt(address);
      const position = this.#positionOf(url);
      if (position === undefined) continue;
      unknown.delete(mention);
      // Its own path may yet get a number.
      const own = position === page.position ? { path: page.path, mayBeShown: true, isSettled: false } : undefined;
      const { path, mayBeShown, isSettled } = own ?? (await this.#targetAt(position, url));
      const local = path !== undefined && (mayBeShown === true || !isShown) && relativeAddress(page.path, path) + place;
      found.push({
        mention,
        key: position,
        written: local ? mentionOf(local, isShown) : mention,
        isSettled,
        was: url === withoutFragment(address) || place ? mention : mentionOf(url, isShown),
      });
    }
    const linking: Linking = { changes: new Map(), open: [], unknown };
    const open = new Map<Mention, Mention>();
    // A guess must not be written as another link is, or the two could not be told apart later.
    const taken = new Map<Mention, number>(
      found.flatMap(({ written, isSettled }) => (isSettled ? [[findablePart(written), -1] as const] : [])),
    );
    for (const { mention, key, written: wanted, isSettled, was } of found) {
      const written = isSettled || (taken.get(findablePart(wanted)) ?? key) === key ? wanted : mention;
      if (written !== mention) linking.changes.set(mention, written);
      if (!taken.has(findablePart(written))) taken.set(findablePart(written), key);
      if (!open.has(findablePart(written))) open.set(findablePart(written), was);
    }
    linking.open = [...open];
    return linking;
  }

  /** The address that the crawl knows a page by, and the place in that page which is meant, with its `#`. */
  #pageAt(address: string): { url: string; place: string } {
    const [bare, inner] = [withoutFragment(address), placeIn(address)];
    if (bare === address) return { url: this.#evidence.spellingOf(address), place: '' };
    if (routeOf(address) && this.#positionOf(address) !== undefined) return { url: address, place: '' };
    return inner ? { url: inner.page, place: `#${inner.id}` } : { url: bare, place: address.slice(bare.length) };
  }

  #positionOf(url: string): number | undefined {
    const position = this.#batch.positionOf(hashOf(pageKey(url)));
    return position === undefined ? undefined : this.#batch.table.original(position);
  }

  async #targetAt(position: number, url: string, twins = 0): Promise<Target> {
    const status = this.#batch.table.statusAt(position);
    const isLeft = outcomeOf(status) === 'left';
    const hasResult = outcomeOf(status) === 'done' && status !== 'leftOut' && status !== 'beyond';
    const saved =
      this.#saved.get(position) ?? (hasResult && status !== 'unchanged' ? await this.#read(position) : undefined);
    if (saved && !('twin' in saved) && saved.path) return saved;
    if (!saved || !('twin' in saved)) {
      // What an earlier run has saved is still there, whatever this one makes of its link.
      const file = await this.#earlierFile(position);
      if (file)
        return { path: this.#pathOf(file), mayBeShown: file.copy !== undefined || plays(file.path), isSettled: true };
      const read = status === 'unchanged' ? await this.#read(position) : undefined;
      return isLeft ? this.#guesses.memo(url) : read && !('twin' in read) ? read : { isSettled: false };
    }
    const twin = twins < MOST_TWINS ? this.#positionOf(saved.twin) : undefined;
    return twin === undefined ? { isSettled: false } : this.#targetAt(twin, saved.twin, twins + 1);
  }

  async #earlierFile(position: number): Promise<FileResult | undefined> {
    const known = await this.#ports.items.of(this.#batch);
    if (known && !this.#earlier.has(position))
      this.#earlier.set(position, known.fileOf(await this.#ports.lists.link(this.#batch.idAt(position))));
    return this.#earlier.get(position);
  }

  #pathOf({ path }: FileResult): string {
    return formatOf(this.#batch.options) ? path : inFolder(this.#batch, path);
  }

  /** Likely tools are seldom saved, and each page that linked to one would have to be written twice. */
  #guess(url: string): Target {
    if (hintOf(url)) return { isSettled: false };
    const path = fitPath(likelyPath(url), this.#batch.options.folder);
    return { path, mayBeShown: plays(path) || (namesAPage(path) && !this.#batch.options.keepPages), isSettled: false };
  }

  async #read(position: number): Promise<Target | { twin: string } | undefined> {
    const { store, flush } = this.#ports;
    await flush();
    const [{ file, twin } = {}] = await store.results([this.#batch.idAt(position)]);
    if (twin) this.#saved.set(position, { twin });
    else if (!file) this.#saved.set(position, { isSettled: false });
    else this.noteSaved(position, this.#pathOf(file), file.copy !== undefined);
    return this.#saved.get(position);
  }
}
