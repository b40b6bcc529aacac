// `fetch` hides a redirect's target and a network error's name, so both are read from webRequest.
import browser, { type WebRequest } from 'webextension-polyfill';
import { headerMap, type Hop } from '../../core/http/hop';
import { withoutFragment } from '../../core/url/address';
import { IS_FIREFOX } from '../is-firefox';
import { WEB } from './site-access';

/** `unsent`: the browser made the redirect up, as for HSTS. */
export type RequestEvent =
  { is: 'redirect'; hop: Hop; target: string; unsent: boolean } | { is: 'error'; code: string };

type Reply = Pick<WebRequest.OnHeadersReceivedDetailsType, 'url' | 'statusCode' | 'responseHeaders'>;

const OWN_FETCHES: WebRequest.RequestFilter = { urls: WEB, types: ['xmlhttprequest'], tabId: -1 };
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

/** Reports on the extension's own requests, each by its address's fragment, until the result is called. */
export function watchRequests(report: (fragment: string, event: RequestEvent) => void): () => void {
  const { onBeforeRedirect, onHeadersReceived, onErrorOccurred } = browser.webRequest;
  const redirected = (details: WebRequest.OnBeforeRedirectDetailsType): void => {
    const hop = hopOf(details);
    const unsent = !details.ip && 'non-authoritative-reason' in hop.headers;
    report(fragmentOf(details), { is: 'redirect', hop, target: details.redirectUrl, unsent });
  };
  const received = (details: Reply): void => {
    if (!REDIRECTS.has(details.statusCode)) return;
    const hop = hopOf(details);
    // A header's value has one character for each byte.
    const target = hop.headers.location?.replace(
      /[\x80-\xff]/g,
      (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`,
    );
    if (target) report(fragmentOf(details), { is: 'redirect', hop, target, unsent: false });
  };
  const failed = (details: WebRequest.OnErrorOccurredDetailsType): void =>
    report(fragmentOf(details), { is: 'error', code: details.error.replace('net::', '') });

  // Firefox has no event for a redirect that is not followed.
  if (IS_FIREFOX) onHeadersReceived.addListener(received, OWN_FETCHES, ['responseHeaders']);
  else onBeforeRedirect.addListener(redirected, OWN_FETCHES, ['responseHeaders']);
  onErrorOccurred.addListener(failed, OWN_FETCHES);
  return () => {
    if (IS_FIREFOX) onHeadersReceived.removeListener(received);
    else onBeforeRedirect.removeListener(redirected);
    onErrorOccurred.removeListener(failed);
  };
}

const fragmentOf = ({ url }: { url: string }): string => url.slice(url.indexOf('#'));

export function hopOf({ url, statusCode, responseHeaders = [] }: Reply): Hop {
  const headers = headerMap(responseHeaders.map(({ name, value = '' }) => [name, value]));
  return { url: withoutFragment(url), at: Date.now(), status: statusCode, headers };
}
