import browser, { type WebRequest } from 'webextension-polyfill';
import type { Hop } from '../../core/http/hop';
import { judgeStatus } from '../../core/http/status';
import { hostOf, withoutFragment } from '../../core/url/address';
import { hopOf } from './request-events';
import { WEB } from './site-access';

/** What one tab asks for and is told, until `stop`. */
export class TabTraffic {
  /** The head of the last page that it went to, or the error that came instead. */
  page: Hop | undefined;
  error: string | undefined;
  /** The other page that the tab was sent on to, and kept from. */
  sentTo: string | undefined;
  /** The first refusal by the page's own host. */
  refusal: Hop | undefined;
  /** What the page got by GET. */
  readonly asked = new Set<string>();
  /** How many requests for parts have reached the page's own host. */
  ownRequests = 0;
  readonly #underWay = new Set<string>();
  readonly #stops: (() => void)[] = [];

  constructor(tabId: number, own: string) {
    const { onBeforeRequest, onHeadersReceived, onCompleted, onErrorOccurred } = browser.webRequest;
    const filter = { urls: WEB, tabId };
    const began = ({ requestId, type }: WebRequest.OnBeforeRequestDetailsType): void => {
      if (type !== 'media' && type !== 'ping') this.#underWay.add(requestId);
    };
    const heard = (details: WebRequest.OnHeadersReceivedDetailsType): void => this.#heard(details);
    const ended = ({
      requestId,
      type,
      error,
      url,
      fromCache,
    }: {
      requestId: string;
      type: string;
      url: string;
      error?: string;
      fromCache?: boolean;
    }): void => {
      this.#underWay.delete(requestId);
      if (type !== 'main_frame')
        return void (this.ownRequests += Number(hostOf(url) === hostOf(own) && !fromCache && !error));
      if (withoutFragment(url) !== own) this.sentTo ??= url;
      else if (!/ABORT/.test(error ?? '')) this.error = error?.replace('net::', '');
    };
    onBeforeRequest.addListener(began, filter);
    onHeadersReceived.addListener(heard, filter, ['responseHeaders']);
    onCompleted.addListener(ended, filter);
    onErrorOccurred.addListener(ended, filter);
    this.#stops.push(
      () => onBeforeRequest.removeListener(began),
      () => onHeadersReceived.removeListener(heard),
      () => onCompleted.removeListener(ended),
      () => onErrorOccurred.removeListener(ended),
    );
  }

  get isIdle(): boolean {
    return this.#underWay.size === 0;
  }

  stop(): void {
    for (const stop of this.#stops) stop();
  }

  #heard(details: WebRequest.OnHeadersReceivedDetailsType): void {
    const hop = hopOf(details);
    if (details.type === 'main_frame') this.page = hop;
    else if (details.method === 'GET' && details.type !== 'ping' && hop.status < 400)
      this.asked.add(withoutFragment(hop.url));
    const isOwn = this.page && hostOf(hop.url) === hostOf(this.page.url);
    if (isOwn && judgeStatus(hop)?.kind === 'refused') this.refusal ??= hop;
  }
}
