// WARC 1.1, with one gzip member for each record.
import { Gzip } from 'fflate';
import { createSHA256, type IHasher } from 'hash-wasm';
import { wasDecoded, type Capture, type Hop } from '../http/hop';
import { withoutPasswords } from '../url/address';
import { contentOf, isWorthCompressing, type Content, type Entry } from './entry';
import type { Imprint } from './format';

type Fields = Record<string, string | number | undefined>;

/** These describe the bytes on the wire, which the browser has already decoded and joined. */
const ABOUT_THE_WIRE = /^(content-length|content-range|transfer-encoding)$/;
const ABOUT_THE_ENCODING = /^(content-encoding|content-md5|(content-|repr-)?digest)$/;
const REASONS: Record<number, string | undefined> = {
  200: 'OK',
  301: 'Moved Permanently',
  302: 'Found',
  303: 'See Other',
  307: 'Temporary Redirect',
  308: 'Permanent Redirect',
};

/** Where a response lies in a WARC. */
export interface Placed {
  hop: Hop;
  capture: Capture;
  digest: string;
  offset: number;
  length: number;
}

export async function* writeWarc(
  entries: AsyncIterable<Entry>,
  info: Imprint,
  placed?: (response: Placed) => void,
): AsyncGenerator<Uint8Array> {
  const hasher = await createSHA256();
  const newId = (): string => `<urn:uuid:${info.uuid()}>`;
  const infoId = newId();
  let size = 0;
  async function* counted(...given: [fields: Fields, head: Uint8Array, payload: Content]): AsyncGenerator<Uint8Array> {
    for await (const chunk of record(hasher, ...given)) {
      size += chunk.length;
      yield chunk;
    }
  }
  const about = lines({
    software: info.software,
    format: 'WARC File Format 1.1',
    description: 'Bodies are stored decoded. Requests show only their address. Cookies and credentials are left out.',
  });
  const infoFields = {
    'WARC-Type': 'warcinfo',
    'WARC-Record-ID': infoId,
    'WARC-Date': new Date(info.at).toISOString(),
    'WARC-Filename': info.fileName,
  };
  yield* counted(
    { ...infoFields, 'Content-Type': 'application/warc-fields' },
    new TextEncoder().encode(about),
    contentOf([]),
  );

  for await (const { capture, content } of entries) {
    if (!capture) continue;
    for (const hop of [...capture.redirects, capture.reply].filter(({ unsent, drawn }) => !unsent && !drawn)) {
      const isLast = hop === capture.reply;
      const bytes = hop.body?.bytes ?? new Uint8Array(0);
      const payload = isLast ? content : contentOf([bytes]);
      const shared = {
        'WARC-Date': new Date(hop.at).toISOString(),
        'WARC-Target-URI': hop.url,
        'WARC-Warcinfo-ID': infoId,
      };
      const responseId = newId();

      const request = {
        'WARC-Type': 'request',
        'WARC-Record-ID': newId(),
        ...shared,
        'WARC-Concurrent-To': responseId,
      };
      yield* counted(
        { ...request, 'Content-Type': 'application/http;msgtype=request' },
        requestHead(hop),
        contentOf([]),
      );

      const [offset, digest] = [size, `sha256:${isLast ? capture.sha256 : hasher.init().update(bytes).digest('hex')}`];
      const response = {
        'WARC-Type': 'response',
        'WARC-Record-ID': responseId,
        ...shared,
        'WARC-Payload-Digest': digest,
        'WARC-Truncated': hop.body?.truncated ? 'length' : undefined,
      };
      yield* counted(
        { ...response, 'Content-Type': 'application/http;msgtype=response' },
        responseHead(hop, payload.size),
        payload,
      );
      placed?.({ hop, capture, digest, offset, length: size - offset });
    }
  }
}

/** The block's digest stands before the block, so the payload is gone through twice. */
async function* record(
  hasher: IHasher,
  fields: Fields,
  head: Uint8Array,
  payload: Content,
): AsyncGenerator<Uint8Array> {
  hasher.init().update(head);
  for await (const chunk of payload.chunks()) hasher.update(chunk);
  const all = {
    ...fields,
    'WARC-Block-Digest': `sha256:${hasher.digest('hex')}`,
    'Content-Length': head.length + payload.size,
  };

  const out: Uint8Array[] = [];
  const gzip = new Gzip(
    isWorthCompressing(payload) ? { level: 3, mtime: 0 } : { level: 0, mem: 0, mtime: 0 },
    (chunk) => out.push(chunk),
  );
  gzip.push(new TextEncoder().encode(`WARC/1.1\r\n${lines(all)}\r\n`));
  gzip.push(head);
  for await (const chunk of payload.chunks()) {
    gzip.push(chunk);
    yield* out.splice(0);
  }
  gzip.push(new TextEncoder().encode('\r\n\r\n'), true);
  yield* out;
}

function requestHead({ url }: Hop): Uint8Array {
  const { pathname, search, host } = new URL(url);
  return headBytes(`GET ${pathname}${search} HTTP/1.1\r\nHost: ${host}\r\n\r\n`);
}

function responseHead({ status, headers }: Hop, size: number): Uint8Array {
  const kept = Object.entries(headers).map(([name, value]) => {
    const untrue = ABOUT_THE_WIRE.test(name) || (wasDecoded(headers) && ABOUT_THE_ENCODING.test(name));
    return [untrue ? `x-archive-orig-${name}` : name, value && withoutPasswords(value)] as const;
  });
  return headBytes(
    `HTTP/1.1 ${status} ${REASONS[status] ?? ''}\r\n${lines({ ...Object.fromEntries(kept), 'content-length': size })}\r\n`,
  );
}

function lines(fields: Fields): string {
  return Object.entries(fields)
    .map(([name, value]) => (value === undefined ? '' : `${name}: ${String(value).replace(/[\r\n]+/g, ' ')}\r\n`))
    .join('');
}

/** Header values have one character for each byte, unless the browser has decoded them as UTF-8. */
function headBytes(head: string): Uint8Array {
  return /[\u0100-\uffff]/.test(head)
    ? new TextEncoder().encode(head)
    : Uint8Array.from(head, (byte) => byte.charCodeAt(0));
}
