import { MAX_LISTING_BYTES } from '../../core/base/limits';
import { lookOf } from '../../core/http/sniff';
import { decodeText } from '../../core/page/decode';
import { needsWhole, resolveText } from '../../core/take/resolvers/resolvers';
import type { Resolution, Visit } from '../../core/take/visit';
import { openingOf, type Bytes } from '../staging/staging';

const START_BYTES = 8192;

/** Asks the resolvers about a body that is no page. Only one that they want to read as a list is read whole. */
export async function resolveBody(visit: Visit, bytes: Bytes, opening: Uint8Array): Promise<Resolution | undefined> {
  const look = lookOf(opening);
  // Sitemaps come gzipped, but so does much else that need not be opened.
  const isPacked = look === 'packed' && /xml|sitemap/i.test(visit.reply.url);
  if (look === 'binary' || (look === 'packed' && !isPacked)) return undefined;
  const read = async (most: number): Promise<Uint8Array> => {
    if (!isPacked) return openingOf(bytes, most);
    const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip')).getReader();
    const pieces = [];
    for (let size = 0; size < most; size += pieces.at(-1)?.length ?? 0) {
      const { value } = await reader.read();
      if (!value) break;
      pieces.push(value);
    }
    void reader.cancel();
    return openingOf(new Blob(pieces), most);
  };
  const type = visit.reply.headers['content-type'];
  const { text: start } = decodeText(
    isPacked ? await read(START_BYTES).catch(() => new Uint8Array()) : opening.subarray(0, START_BYTES),
    type,
  );
  if (!needsWhole(visit, start)) return resolveText({ ...visit, text: start });
  const whole = await read(MAX_LISTING_BYTES + 1).catch(() => undefined);
  if (!whole) return { is: 'failure', cause: 'notAList' };
  return whole.length > MAX_LISTING_BYTES
    ? { is: 'failure', cause: 'listFull' }
    : resolveText({ ...visit, text: decodeText(whole, type).text });
}
