// Has a body read, as far as it must be: a page or a list in a thread, and of any other only the start.
import { MAX_LISTING_BYTES } from '../../core/base/limits';
import { lookOf } from '../../core/http/sniff';
import { rejected } from '../../core/http/verdict';
import type { Answer } from '../../core/link/answer';
import { treatmentOf } from '../../core/link/role';
import { decodeText } from '../../core/page/decode';
import { conclude, concludeUnread, isToBeRead, type Received } from '../../core/take/conclude';
import { needsWhole } from '../../core/take/resolve';
import type { Visit } from '../../core/take/visit';
import { hostOf } from '../../core/url/address';
import { openingOf, type Bytes } from '../staging/staging';
import type { TransferPorts } from './job';

const START_BYTES = 8192;
/** Some publishers put a megabyte of styles before their meta tags. */
const PAGE_BYTES = 2 * 1024 * 1024;

export async function readBody(
  visit: Visit,
  received: Received,
  bytes: Bytes,
  readers: TransferPorts['readers'],
): Promise<Answer> {
  const [{ url, headers }, { opening, size }] = [visit.reply, received];
  if (isToBeRead(visit, received)) {
    const page = await openingOf(bytes, needsWhole(visit) ? MAX_LISTING_BYTES : PAGE_BYTES);
    // A small body is a view of a larger buffer, all of which would be sent along.
    const sent = { ...received, opening: opening.slice() };
    return (
      (await readers.run(hostOf(url), page.length, (work) => work.concludePage(visit, sent, page))) ??
      concludeUnread(visit, received)
    );
  }
  const look = lookOf(opening);
  // Sitemaps come gzipped, but so does much else that need not be opened.
  const isPacked = look === 'packed' && /xml|sitemap/i.test(url);
  if (look === 'binary' || (look === 'packed' && !isPacked) || !treatmentOf(visit.link).isResolved)
    return conclude(visit, received, undefined);

  const read = (most: number): Promise<Uint8Array | undefined> =>
    isPacked ? unpacked(bytes, most).catch(() => undefined) : openingOf(bytes, most);
  const start = decodeText((await read(START_BYTES)) ?? new Uint8Array(), headers['content-type']).text;
  if (visit.asIs || !needsWhole(visit, start)) return conclude(visit, received, start);
  const whole = size > MAX_LISTING_BYTES ? undefined : await read(MAX_LISTING_BYTES + 1);
  if (!whole || whole.length > MAX_LISTING_BYTES)
    return rejected({ cause: whole || size > MAX_LISTING_BYTES ? 'listFull' : 'notAList', url });
  return (
    (await readers.run(hostOf(url), whole.length, (work) => work.concludeList(visit, received, whole))) ??
    rejected({ cause: 'tooSlow', url })
  );
}

async function unpacked(bytes: Bytes, most: number): Promise<Uint8Array> {
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip')).getReader();
  const pieces = [];
  for (let size = 0; size < most; size += pieces.at(-1)?.length ?? 0) {
    const { value } = await reader.read();
    if (!value) break;
    pieces.push(value);
  }
  void reader.cancel();
  return openingOf(new Blob(pieces), most);
}
