import browser from 'webextension-polyfill';
import { IS_FIREFOX } from './is-firefox';

/** Sets headers that fetch may not, through a rule for one request, which is known by the tag in its fragment. */
export class HeaderRules {
  #lastId = 0;
  #swept: Promise<void> | undefined;

  async with<Value>(
    tag: string,
    { url, referer, cookies }: { url: string; referer?: string; cookies: string },
    send: (options?: RequestInit) => Promise<Value>,
  ): Promise<Value> {
    // Firefox takes a Referer from fetch, and sends a site's own partitioned cookies unasked.
    if (IS_FIREFOX) return send({ referrer: referer ?? '', referrerPolicy: 'unsafe-url' });

    const headers = { referer, cookie: cookies === 'partitioned' ? await allCookies(url) : undefined };
    const requestHeaders = Object.entries(headers).flatMap(([header, value]) =>
      value ? { header, value, operation: 'set' as const } : [],
    );
    if (requestHeaders.length === 0) return send();

    await (this.#swept ??= sweep());
    const id = ++this.#lastId;
    // Without the initiator, the rule would also apply to sites' own requests.
    const condition = { urlFilter: `${tag}|`, initiatorDomains: [location.hostname] };
    await browser.declarativeNetRequest.updateSessionRules({
      addRules: [{ id, condition, action: { type: 'modifyHeaders', requestHeaders } }],
    });
    return send().finally(() => void browser.declarativeNetRequest.updateSessionRules({ removeRuleIds: [id] }));
  }
}

/** Rules outlive a worker that was ended. */
async function sweep(): Promise<void> {
  const left = await browser.declarativeNetRequest.getSessionRules();
  await browser.declarativeNetRequest.updateSessionRules({ removeRuleIds: left.map(({ id }) => id) });
}

/**
 * A Cookie header with the cookies that a site set in its own partition, such as clearance cookies. A rule replaces
 * the header that the browser would send, so the ordinary ones are in it too.
 */
async function allCookies(url: string): Promise<string> {
  const ownPartition = { topLevelSite: new URL(url).origin };
  const cookies = await Promise.all([
    browser.cookies.getAll({ url }),
    browser.cookies.getAll({ url, partitionKey: ownPartition }),
  ]);
  return cookies
    .flat()
    .map(({ name, value }) => (name ? `${name}=${value}` : value))
    .join('; ');
}
