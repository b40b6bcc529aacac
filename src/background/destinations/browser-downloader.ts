import browser, { type Downloads } from 'webextension-polyfill';
import { SECOND } from '../../core/base/time';
import type { SaveTrouble } from '../../core/link/save-trouble';
import { withSlashes } from '../../core/names/paths';
import { IS_FIREFOX } from '../../platform/is-firefox';
import { NameGuard } from '../../platform/name-guard';
import type { HiddenPage } from '../../platform/threads/hidden-page';
import type { Bytes } from '../staging/staging';
import type { Downloader, Ending, Watch } from './downloads';

/** A download that still has no name after this long is waiting at the "Save as" dialog. */
const DIALOG_MS = 3 * SECOND;
/** The browser grows slower and larger with each entry in its list of downloads, so Mosey's are thinned out. */
const ENTRIES = { most: 1500, kept: 300 };
const HARMLESS = /^(safe|accepted|allowlisted|deepScannedSafe|async)/;

const TROUBLES: Record<string, SaveTrouble | undefined> = {
  FILE_NO_SPACE: 'diskFull',
  FILE_ACCESS_DENIED: 'noAccess',
  FILE_BLOCKED: 'blocked',
  FILE_VIRUS_INFECTED: 'blocked',
  FILE_SECURITY_CHECK_FAILED: 'blocked',
  USER_CANCELED: 'userCancelled',
};

interface Known {
  state?: string;
  filename?: string;
  error?: string;
}

/** The browser's downloads API, with each download followed to its end. */
export class BrowserDownloader implements Downloader {
  readonly #page: HiddenPage;
  readonly #names = new NameGuard();
  /** News can come before `download` has told us the id, so all of it is kept while any download is under way. */
  readonly #news = new Map<number, Known>();
  readonly #wakers = new Map<number, () => void>();
  readonly #completed: number[] = [];
  #underWay = 0;

  constructor(page: HiddenPage) {
    this.#page = page;
  }

  withUrl<Value>(bytes: Bytes, use: (url: string) => Promise<Value>): Promise<Value> {
    return this.#page.lend(bytes, use);
  }

  download(url: string, path: string, watch: Watch): Promise<Ending> {
    const options = {
      url,
      filename: path,
      conflictAction: watch.replaces ? 'overwrite' : 'uniquify',
      saveAs: false,
    } as const;
    const attempt = async (): Promise<Ending> => {
      const id = await browser.downloads.download(options).catch(console.warn);
      return typeof id === 'number' ? this.#followNamed(id, url, path, watch) : { trouble: 'saveFailed' };
    };
    return this.#listening(async () => {
      const ending = await this.#names.keep(url, path, attempt);
      if (!('trouble' in ending) || ending.trouble !== 'renamed') return ending;
      this.#names.isNeeded = true;
      return this.#names.keep(url, path, attempt);
    });
  }

  recover(url: string, path: string, watch: Watch): Promise<Ending | undefined> {
    return this.#listening(async () => {
      const [item] = await browser.downloads.search({ url });
      if (!item) return undefined;
      if (item.state === 'interrupted' || !item.filename) return this.#cancel(item.id);
      this.#news.set(item.id, { ...item, ...this.#news.get(item.id) });
      const ending = await this.#followNamed(item.id, url, path, watch);
      // Its bytes may have gone with the page that lent them.
      return 'trouble' in ending && /saveFailed|renamed/.test(ending.trouble) ? undefined : ending;
    });
  }

  async abandon(url: string): Promise<void> {
    const [item] = await browser.downloads.search({ url });
    if (item && item.state !== 'complete') await this.#cancel(item.id);
  }

  rest(): void {
    browser.downloads.onChanged.removeListener(this.#changed);
  }

  async #listening<Value>(work: () => Promise<Value>): Promise<Value> {
    browser.downloads.onChanged.addListener(this.#changed);
    this.#underWay++;
    try {
      return await work();
    } finally {
      if (--this.#underWay === 0) this.#news.clear();
    }
  }

  /** A file that another extension has named is taken back. */
  async #followNamed(id: number, url: string, path: string, watch: Watch): Promise<Ending> {
    const ending = await this.#follow(id, watch);
    if ('trouble' in ending) return ending;
    const [real, wanted] = [withSlashes(ending.fullPath).toLowerCase(), path.toLowerCase()];
    // Left to itself, the browser names a file by its blob's address. In a dialog, the user may choose any place.
    const isElsewhere = !watch.mayAsk && !real.includes(`/${wanted.slice(0, wanted.lastIndexOf('/') + 1)}`);
    if (IS_FIREFOX || !(real.includes(url.slice(url.lastIndexOf('/') + 1)) || isElsewhere)) return ending;
    await browser.downloads.removeFile(id).catch(console.warn);
    await browser.downloads.erase({ id });
    return { trouble: 'renamed' };
  }

  async #follow(id: number, { signal, mayAsk }: Watch): Promise<Ending> {
    let known = this.#news.get(id) ?? {};
    try {
      while (known.state !== 'interrupted' && !(known.state === 'complete' && known.filename)) {
        if (signal.aborted) return { trouble: 'userCancelled' };
        // Firefox's news never holds the file's name.
        if (known.state !== 'complete' && (await this.#hearOf(id))) known = { ...known, ...this.#news.get(id) };
        else {
          const [item] = await browser.downloads.search({ id });
          if (!item) return { trouble: 'userCancelled' };
          if (item.state === 'complete' && !item.filename) return { trouble: 'saveFailed' };
          known = item;
          if (item.state === 'in_progress' && !item.filename && !mayAsk) return { trouble: 'askWhere' };
          if (item.state === 'in_progress' && !HARMLESS.test(item.danger)) return { trouble: 'blocked' };
        }
      }
      if (known.state === 'complete' && known.filename) {
        if (this.#completed.push(id) > ENTRIES.most) this.#thinOut();
        return { fullPath: known.filename };
      }
      // Nobody cancels a download in the instant before it has a name, except by closing the dialog.
      const closedDialog = known.error === 'USER_CANCELED' && !known.filename && !mayAsk;
      return { trouble: closedDialog ? 'askWhere' : (TROUBLES[known.error ?? ''] ?? 'saveFailed') };
    } finally {
      this.#news.delete(id);
    }
  }

  /** Whether there was news of a download before it was time to look for ourselves. */
  #hearOf(id: number): Promise<boolean> {
    const { promise, resolve } = Promise.withResolvers<boolean>();
    const timer = setTimeout(() => resolve(false), DIALOG_MS);
    this.#wakers.set(id, () => resolve(true));
    return promise.finally(() => {
      clearTimeout(timer);
      this.#wakers.delete(id);
    });
  }

  /** All at once, as the browser then rewrites its history far less often. */
  #thinOut(): void {
    for (const id of this.#completed.splice(0, this.#completed.length - ENTRIES.kept))
      void browser.downloads.erase({ id });
  }

  /** Cancelling also deletes the partial file that a crash left. */
  async #cancel(id: number): Promise<undefined> {
    await browser.downloads.cancel(id);
    await browser.downloads.erase({ id });
  }

  readonly #changed = (delta: Downloads.OnChangedDownloadDeltaType): void => {
    if (this.#underWay === 0) return;
    const known = this.#news.get(delta.id) ?? {};
    for (const key of ['state', 'filename', 'error'] as const) if (delta[key]) known[key] = delta[key].current;
    this.#news.set(delta.id, known);
    this.#wakers.get(delta.id)?.();
  };
}
