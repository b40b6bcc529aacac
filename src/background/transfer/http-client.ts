import browser from 'webextension-polyfill';
import { SECOND } from '../../core/base/time';
import { headerMap } from '../../core/http/hop';
import { allCookies } from '../../platform/network/cookies';
import { HeaderRules } from '../../platform/network/header-rules';
import { watchRequests } from '../../platform/network/request-events';
import type { Head, Request } from './job';

/** The browser's event usually comes just after fetch has settled. A redirect that names no target has none. */
const EVENT_WAIT_MS = 3 * SECOND;

/** Past its own cache, the browser would say `no-cache` in these, which sends the host's caches to their origin. */
const CACHE_HEADERS = { 'cache-control': 'no-transform', pragma: '' };

/** Sends requests without following redirects. Each is known by a fragment, which never reaches the server. */
export class HttpClient {
  readonly #waiting = new Map<string, (head: Head) => void>();
  readonly #prefix = `#mosey-${crypto.randomUUID().slice(0, 8)}-`;
  readonly #headerRules = new HeaderRules();
  #sent = 0;
  #listening: Promise<unknown> | undefined;
  #stopListening: (() => void) | undefined;

  async send(request: Request, signal: AbortSignal, leaving: () => void): Promise<Head> {
    await (this.#listening ??= this.#listen());
    const tag = `${this.#prefix}${++this.#sent}`;
    const reported = Promise.withResolvers<Head>();
    this.#waiting.set(tag, reported.resolve);
    let timer;
    try {
      const { cookies, container } = request;
      // Fetch itself knows only the cookies outside containers.
      const isOwnHeader = cookies === 'partitioned' || (cookies === 'ordinary' && container !== undefined);
      const cookie = isOwnHeader ? await allCookies(request.url, container) : undefined;
      const credentials = cookies === 'none' || container !== undefined ? 'omit' : 'include';
      const headers = { ...CACHE_HEADERS, ...request.headers };
      const options = { headers, redirect: 'manual', credentials, cache: 'no-store', signal } as const;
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
    this.#stopListening?.();
    this.#listening = this.#stopListening = undefined;
  }

  #listen(): Promise<unknown> {
    this.#stopListening = watchRequests((tag, event) => this.#waiting.get(tag)?.(event));
    // Calls reach the browser in order, so once this returns it knows of the listeners.
    return browser.runtime.getPlatformInfo();
  }
}
