import browser from 'webextension-polyfill';

/** Sets headers that fetch may not, through a rule for one request, which is known by the tag in its fragment. */
export class HeaderRules {
  #lastId = 0;
  #swept: Promise<void> | undefined;

  async with<Value>(
    tag: string,
    headers: Record<string, string | undefined>,
    send: () => Promise<Value>,
  ): Promise<Value> {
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
  await browser.declarativeNetRequest.updateSessionRules({
    removeRuleIds: left.flatMap(({ id, condition }) => (condition.tabIds ? [] : id)),
  });
}
