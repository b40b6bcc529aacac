// Chrome's worker can make neither blob URLs nor threads, so a hidden page does that for it. Firefox's is such a page.
import { wrap, type Remote } from 'comlink';
import type { Findings } from '../../core/copy/mends';
import { IS_FIREFOX } from '../is-firefox';
import type { ThreadTools } from './bodies.worker';
import type { LibraryThread } from './library.worker';
import { newThread, PAGE_TOOLS, type ThreadKind } from './page-tools';
import { PageWork } from './page-work';

type Tools = Remote<typeof PAGE_TOOLS> | typeof PAGE_TOOLS;

declare const clients: {
  matchAll(options: {
    includeUncontrolled: true;
  }): Promise<{ url: string; postMessage(message: null, transfer: Transferable[]): void }[]>;
};

const PAGE = 'src/platform/offscreen.html';
/** A page that takes longer than this is closed, and opened anew. A busy disk can stall a write for long. */
const REPLY_WAIT_MS = 120_000;

interface Opened {
  tools: Promise<Tools>;
  /** How to fail each question that is still unanswered. */
  waiting: Set<(error: Error) => void>;
  threads: Map<string, Promise<Remote<ThreadTools>>>;
  library?: Promise<Remote<LibraryThread>>;
}

/** Firefox would copy all that goes over a port through its main process, so there the thread is spoken to itself. */
const startThread = async <Offered>(tools: Tools, kind: ThreadKind, name: string): Promise<Remote<Offered>> =>
  wrap<Offered>(IS_FIREFOX ? newThread(kind, name) : await tools.startThread(kind, name));

/** A thread that reads pages. */
export interface PageThread {
  work: Promise<Pick<PageWork, keyof PageWork>>;
  /** False once its page has been closed. */
  isUp(): boolean;
  end(): void;
}

const PAGE_THREADS = 'pages ';

export class HiddenPage {
  #opened: Opened | undefined;
  #closing: Promise<void> = Promise.resolve();

  /** Lends a blob URL, which the downloads API needs. */
  async lend<Value>(bytes: BlobPart, use: (url: string) => Promise<Value>): Promise<Value> {
    const opened = this.#open();
    const tools = await opened.tools;
    const url = await this.#answer(opened, tools.blobUrl(bytes));
    return use(url).finally(() => void tools.revoke(url));
  }

  /** Asks the thread of this name, which is started when it is first wanted. */
  async inThread<Value>(name: string, ask: (thread: Remote<ThreadTools>) => Promise<Value>): Promise<Value> {
    const opened = this.#open();
    const thread =
      opened.threads.get(name) ?? opened.tools.then((tools) => startThread<ThreadTools>(tools, 'bodies', name));
    opened.threads.set(name, thread);
    return this.#answer(opened, thread.then(ask));
  }

  async inLibrary(name: string, given: unknown[]): Promise<unknown> {
    const opened = this.#open();
    opened.library ??= opened.tools.then((tools) => startThread<LibraryThread>(tools, 'library', 'library'));
    return this.#answer(
      opened,
      opened.library.then((thread) => thread.call(name, given)),
    );
  }

  async inspect(html: [doctype: string, rest: Blob], isAsSeen: boolean): Promise<Findings | undefined> {
    const opened = this.#open();
    return this.#answer(opened, (await opened.tools).inspectCopy(html, isAsSeen));
  }

  startPageThread(): PageThread {
    const [opened, name] = [this.#open(), PAGE_THREADS + crypto.randomUUID()];
    return {
      work: opened.tools.then((tools) => startThread<PageWork>(tools, 'pages', name)),
      isUp: () => this.#opened === opened,
      end: () => void opened.tools.then((tools) => tools.endThreads(name), console.warn),
    };
  }

  /**
   * Opens the page ahead of need; a failure shows when it is used. A browser that has just started checks no ZIP
   * until a page has been open for about three seconds, which can pass while the files are fetched.
   */
  prepare(): void {
    this.#open().tools.catch(() => {});
  }

  /** Closes the page, which frees all that it holds. */
  rest(): Promise<void> {
    if (!this.#opened || (IS_FIREFOX && this.#opened.waiting.size === 0)) return this.#closing;
    for (const fail of this.#opened.waiting) fail(new Error('The hidden page did not answer'));
    this.#opened = undefined;
    return IS_FIREFOX ? this.#closing : (this.#closing = chrome.offscreen.closeDocument().catch(console.warn));
  }

  #open(): Opened {
    return (this.#opened ??= {
      tools: IS_FIREFOX ? Promise.resolve(PAGE_TOOLS) : this.#connect(),
      waiting: new Set(),
      threads: new Map(),
    });
  }

  #answer<Value>({ waiting }: Opened, asked: Promise<Value> | Value): Promise<Value> {
    const { promise, resolve, reject } = Promise.withResolvers<Value>();
    const timer = setTimeout(() => void this.rest(), REPLY_WAIT_MS);
    waiting.add(reject);
    Promise.resolve(asked).then(resolve, reject);
    return promise.finally(() => {
      clearTimeout(timer);
      waiting.delete(reject);
    });
  }

  async #connect(): Promise<Tools> {
    await this.#closing;
    try {
      // The page may have outlived an earlier worker.
      if (!(await chrome.offscreen.hasDocument())) {
        await chrome.offscreen.createDocument({
          url: PAGE,
          reasons: ['BLOBS', 'WORKERS', 'IFRAME_SCRIPTING'],
          justification: 'Checks downloaded files, and hands them to the browser.',
        });
      }
      const page = (await clients.matchAll({ includeUncontrolled: true })).find(({ url }) => url.endsWith(PAGE));
      if (!page) throw new Error('The hidden page did not open');
      const { port1, port2 } = new MessageChannel();
      page.postMessage(null, [port2]);
      const tools = wrap<typeof PAGE_TOOLS>(port1);
      // One of an earlier worker may still be busy with a page that has no end.
      void tools.endThreads(PAGE_THREADS);
      return tools;
    } catch (error) {
      this.#opened = undefined;
      throw error;
    }
  }
}
