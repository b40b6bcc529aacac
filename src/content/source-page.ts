import { readPolicy } from '../core/page/policy';
import type { SourcePage } from '../core/page/source-page';
import { httpUrl } from '../core/url/address';
import { headerPolicy } from '../platform/network/header-policy';

let probed: Promise<string> | undefined;

/** This frame as the holder of links. One with no address of its own stands for the page that made it. */
export async function sourcePage(): Promise<SourcePage> {
  const url = httpUrl(ownAddress(window));
  const stated = [...document.querySelectorAll<HTMLMetaElement>('meta[name=referrer i]')].map(({ content }) =>
    readPolicy(content),
  );
  const policy = url ? (stated.findLast(Boolean) ?? (await (probed ??= headerPolicy()))) : 'no-referrer';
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
