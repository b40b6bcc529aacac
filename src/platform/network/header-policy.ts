// The referrer policy that a page's own reply stated, found without a request. Runs in the page.
import { DEFAULT_POLICY, readPolicy } from '../../core/page/policy';
import { IS_FIREFOX } from '../is-firefox';

const PROBE_WAIT_MS = 500;

export const headerPolicy = IS_FIREFOX ? cachedPolicy : probePolicy;

/** Firefox gives a script's frames no referrer. Of a page that is not in its cache, other origins are told nothing. */
async function cachedPolicy(): Promise<string> {
  const cached = await fetch(location.href, { cache: 'only-if-cached', mode: 'same-origin' }).catch(() => undefined);
  void cached?.body?.cancel();
  return cached?.ok ? (readPolicy(cached.headers.get('referrer-policy') ?? '') ?? DEFAULT_POLICY) : 'same-origin';
}

/**
 * A script cannot read a Referrer-Policy header, but frames that need no request show its effect: a blob frame gets
 * what the same origin would, and a srcdoc frame what another would. Of two policies that differ only from https to
 * http, the stricter is taken.
 */
async function probePolicy(): Promise<string> {
  const blob = URL.createObjectURL(new Blob([], { type: 'text/html' }));
  const [same, other] = await Promise.all([referrerOf({ src: blob }), referrerOf({ srcdoc: '<p>' })]);
  URL.revokeObjectURL(blob);
  const isCut = (referrer: string | undefined): boolean => referrer === `${window.origin}/`;
  if (!other) return same === '' ? 'no-referrer' : 'same-origin';
  if (!isCut(other)) return 'no-referrer-when-downgrade';
  return isCut(same) && location.pathname + location.search !== '/' ? 'strict-origin' : DEFAULT_POLICY;
}

/** Undefined if the page does not allow the frame. */
async function referrerOf(source: { src: string } | { srcdoc: string }): Promise<string | undefined> {
  const frame = Object.assign(document.createElement('iframe'), source);
  frame.style.setProperty('display', 'none', 'important');
  const loaded = await new Promise((resolve) => {
    frame.onload = resolve;
    setTimeout(resolve, PROBE_WAIT_MS);
    document.documentElement.append(frame);
  });
  const referrer = loaded ? frame.contentDocument?.referrer : undefined;
  frame.remove();
  return referrer;
}
