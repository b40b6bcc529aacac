// One request through the real transfer, with a reply that is given.
import { DiskStaging } from '../../src/background/staging/disk-staging';
import { transfer } from '../../src/background/transfer/transfer';
import { DEFAULTS } from '../../src/core/settings/settings';
import { takeOf } from '../../src/core/take/takes';
import { bodyOf, MemoryBlocks, NO_STORE } from './memory-blocks';
import { sameThread } from './same-thread';

/** `way` is the link's address and those that it was redirected to. The body arrives in pieces of `piece` bytes. */
export async function visit(way, html, { link, choices = {}, headers, redirects, piece = 5, cookies, ...job } = {}) {
  const urls = [way].flat().map((path) => new URL(path, 'http://x').href);
  const hops = urls.map((url) => ({ url, at: 0, status: 200, headers: { 'content-type': 'text/html', ...headers } }));
  const bytes = Buffer.from(html);
  const chunks = Array.from({ length: Math.ceil(bytes.length / piece) }, (_, nth) =>
    bytes.subarray(nth * piece, (nth + 1) * piece),
  );
  const ports = {
    staging: await DiskStaging.open(NO_STORE, new MemoryBlocks(), () => true),
    send: async () => ({ is: 'reply', reply: hops.at(-1), body: bodyOf(chunks) }),
    readers: sameThread(),
    timeouts: () => DEFAULTS,
    progressed: () => {},
    heard: () => {},
    spend: async () => {},
  };
  const asking = {
    link: { url: urls[0], ...link },
    take: takeOf(choices),
    choices,
    redirects: redirects ?? hops.slice(0, -1),
    hadCookies: cookies !== 'none',
    ...job,
  };
  const answer = await transfer(
    { id: 1, asking, request: { url: urls.at(-1), headers: {}, cookies } },
    ports,
    new AbortController().signal,
  );
  const outcome = answer.to ?? answer.failure?.cause ?? answer.as ?? answer.capture?.folder ?? answer.kind;
  const all = answer.finds ?? [];
  const finds = all.flatMap((one) => (one.reason ? [] : one.link));
  return {
    answer,
    outcome,
    finds,
    leftOut: Object.fromEntries(all.flatMap(({ link: { url }, reason }) => (reason ? [[url, reason]] : []))),
  };
}
