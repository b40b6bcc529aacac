import browser, { type WebRequest } from 'webextension-polyfill';
import { headerMap } from '../../core/http/hop';
import { SECOND } from '../../core/time';
import { HeaderRules, allCookies } from '../../platform/header-rules';
import type { Head, Request } from './job';

/** The browser's event usually comes just after fetch has settled. A redirect that names no target has none. */
const EVENT_WAIT_MS = 3 * SECOND;
const OWN_FETCHES: WebRequest.RequestFilter = { urls: ['<all_urls>'], types: ['xmlhttprequest'], tabId: -1 };

/**
 * Sends requests without following redirects. `fetch` hides a redirect's target and a network error's name, so both
 * are read from webRequest, which knows each request by a fragment that never reaches the server.
 */
export class Wire {
  readonly #waiting = new Map<string, (head: Head) => void>();
  readonly #prefix = `#mosey-${crypto.randomUUID().slice(0, 8)}-`;
  readonly #headerRules = new HeaderRules();
  #sent = 0;
  #listening: Promise<unknown> | undefined;

  async send(request: Request, signal: AbortSignal, leaving: () => void): Promise<Head> {
    await (this.#listening ??= this.#listen());
    const tag = `${this.#prefix}${++this.#sent}`;
    const reported = Promise.withResolvers<Head>();
    this.#waiting.set(tag, reported.resolve);
    let timer;
    try {
      const cookie = request.cookies === 'partitioned' ? await allCookies(request.url) : undefined;
      const credentials = request.cookies === 'none' ? 'omit' : 'include';
      const options = { headers: request.headers, redirect: 'manual', credentials, cache: 'no-store', signal } as const;
      const at = Date.now();
      const response = await this.#headerRules.with(tag, { cookie, referer: request.referer }, () => {
        leaving();
        return fetch(request.url + tag, options).catch(() => undefined);
      });
      if (response && response.type !== 'opaqueredirect') {
        const reply = { url: request.url, at, status: response.status, headers: headerMap(response.headers) };
        return { is: 'reply', reply, body: response.body };
      }
      if (signal.aborted) return { is: 'error' };
      timer = setTimeout(
        () => reported.resolve({ is: 'error', code: response && 'REDIRECT_WITHOUT_TARGET' }),
        EVENT_WAIT_MS,
      );
      return await reported.promise;
    } finally {
      clearTimeout(timer);
      this.#waiting.delete(tag);
    }
  }

  /** Listeners that stayed would wake the worker for other extensions' and sites' requests. */
  rest(): void {
    if (!this.#listening) return;
    this.#listening = undefined;
    browser.webRequest.onBeforeRedirect.removeListener(this.#redirected);
    browser.webRequest.onErrorOccurred.removeListener(this.#failed);
  }

  #listen(): Promise<unknown> {
    browser.webRequest.onBeforeRedirect.addListener(this.#redirected, OWN_FETCHES, ['responseHeaders']);
    browser.webRequest.onErrorOccurred.addListener(this.#failed, OWN_FETCHES);
    // Calls reach the browser in order, so once this returns it knows of the listeners.
    return browser.runtime.getPlatformInfo();
  }

  readonly #redirected = (details: WebRequest.OnBeforeRedirectDetailsType): void => {
    const [url, report] = this.#find(details.url);
    const headers = headerMap(details.responseHeaders?.map(({ name, value = '' }) => [name, value]) ?? []);
    const hop = { url, at: Date.now(), status: details.statusCode, headers };
    report?.({
      is: 'redirect',
      hop,
      target: details.redirectUrl,
      unsent: !details.ip && 'non-authoritative-reason' in headers,
    });
  };

  readonly #failed = ({ url, error }: WebRequest.OnErrorOccurredDetailsType): void => {
    this.#find(url)[1]?.({ is: 'error', code: error.replace('net::', '') });
  };

  #find(tagged: string): [url: string, report: ((head: Head) => void) | undefined] {
    const at = tagged.indexOf('#');
    return [tagged.slice(0, at), this.#waiting.get(tagged.slice(at))];
  }
}
