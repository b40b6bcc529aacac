import { IS_FIREFOX } from './is-firefox';

export type UrlOrder = { bytes: BlobPart } | { revoke: string };

declare const clients: {
  matchAll(options: {
    includeUncontrolled: true;
  }): Promise<{ url: string; postMessage(message: null, transfer: Transferable[]): void }[]>;
};

const PAGE = 'src/platform/offscreen.html';
const REPLY_WAIT_MS = 30_000;

/** With any other type, the browser would change the file's extension to match. */
export const blobUrl = (bytes: BlobPart): string =>
  URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));

/** Lends blob URLs, which the downloads API needs. Chrome's worker gets them from an offscreen page. */
export class BlobUrls {
  #port: Promise<MessagePort> | undefined;
  /** The page answers in the order it was asked. */
  #askers: PromiseWithResolvers<string>[] = [];
  #closing: Promise<void> = Promise.resolve();

  async lend<Value>(bytes: BlobPart, use: (url: string) => Promise<Value>): Promise<Value> {
    if (IS_FIREFOX) {
      const url = blobUrl(bytes);
      return use(url).finally(() => URL.revokeObjectURL(url));
    }
    const port = await (this.#port ??= this.#connect());
    const asker = Promise.withResolvers<string>();
    const timer = setTimeout(() => void this.rest(), REPLY_WAIT_MS);
    this.#askers.push(asker);
    port.postMessage({ bytes } satisfies UrlOrder);
    const url = await asker.promise.finally(() => clearTimeout(timer));
    return use(url).finally(() => port.postMessage({ revoke: url } satisfies UrlOrder));
  }

  /**
   * Opens the page ahead of need; a failure shows in `lend`. A browser that has just started checks no ZIP until a
   * page has been open for about three seconds, which can pass while the files are fetched.
   */
  prepare(): void {
    if (!IS_FIREFOX) (this.#port ??= this.#connect()).catch(() => {});
  }

  /** Closes the page, which frees all that it holds. */
  rest(): Promise<void> {
    if (IS_FIREFOX || !this.#port) return this.#closing;
    this.#port = undefined;
    for (const { reject } of this.#askers.splice(0)) reject(new Error('The offscreen page did not answer'));
    return (this.#closing = chrome.offscreen.closeDocument().catch(console.warn));
  }

  async #connect(): Promise<MessagePort> {
    await this.#closing;
    try {
      // The page may have outlived an earlier worker.
      if (!(await chrome.offscreen.hasDocument())) {
        await chrome.offscreen.createDocument({
          url: PAGE,
          reasons: ['BLOBS'],
          justification: 'Hands downloaded files to the browser.',
        });
      }
      const page = (await clients.matchAll({ includeUncontrolled: true })).find(({ url }) => url.endsWith(PAGE));
      if (!page) throw new Error('The offscreen page did not open');
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }: MessageEvent<string>): void => this.#askers.shift()?.resolve(data);
      page.postMessage(null, [port2]);
      return port1;
    } catch (error) {
      this.#port = undefined;
      throw error;
    }
  }
}
