import { httpUrl } from '../core/links/address';
import type { SourcePage } from '../core/links/link';
import { DEFAULT_POLICY, readPolicy } from '../core/trust/referer';

const PROBE_WAIT_MS = 500;

let probed: Promise<string> | undefined;

/** This frame as the holder of links. One with no address of its own stands for the page that made it. */
export async function sourcePage(): Promise<SourcePage> {
  const url = httpUrl(ownAddress(window));
  const stated = [...document.querySelectorAll<HTMLMetaElement>('meta[name=referrer i]')].map(({ content }) =>
    readPolicy(content),
  );
  const policy = url ? (stated.findLast(Boolean) ?? (await (probed ??= probePolicy(url.origin)))) : 'no-referrer';
  return {
    url: url ? url.origin + url.pathname + url.search : location.protocol,
    title: document.title.slice(0, 300),
    policy,
    sandboxed: !url || window.origin !== url.origin || undefined,
  };
}

function ownAddress(frame: Window): string {
  try {
    return httpUrl(frame.location.href) || frame === frame.parent ? frame.location.href : ownAddress(frame.parent);
  } catch {
    // The parent has another origin.
    return '';
  }
}

/**
 * A script cannot read a Referrer-Policy header, but frames that need no request show its effect: a blob frame gets
 * what the same origin would, and a srcdoc frame what another would. Of two policies that differ only from https to
 * http, the stricter is taken.
 */
async function probePolicy(origin: string): Promise<string> {
  const blob = URL.createObjectURL(new Blob([], { type: 'text/html' }));
  const [same, other] = await Promise.all([referrerOf({ src: blob }), referrerOf({ srcdoc: '<p>' })]);
  URL.revokeObjectURL(blob);
  const isCut = (referrer: string | undefined): boolean => referrer === `${origin}/`;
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
