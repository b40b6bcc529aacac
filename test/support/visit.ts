// One request through the real transfer, with a reply that is given.
import { DiskStaging } from '../../src/background/staging/disk-staging';
import { transfer } from '../../src/background/transfer/transfer';
import { DEFAULTS } from '../../src/core/settings/settings';
import { bodyOf, MemoryBlocks, NO_STORE } from './memory-blocks';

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
    timeouts: () => DEFAULTS,
    progressed: () => {},
    heard: () => {},
    spend: async () => {},
  };
  const answer = await transfer(
    { id: 1, link: { url: urls[0], ...link }, choices, redirects: redirects ?? hops.slice(0, -1), ...job },
    { url: urls.at(-1), headers: {}, cookies },
    ports,
    new AbortController().signal,
  );
  const outcome = answer.to ?? answer.failure?.cause ?? answer.as ?? answer.capture?.folder ?? answer.kind;
  return { answer, outcome, finds: answer.finds ?? [] };
}
