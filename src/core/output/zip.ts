// ZIP's records are written here because fflate's writer keeps over a kilobyte for each entry until the end.
import { Deflate } from 'fflate';
import { createCRC32 } from 'hash-wasm';
import { isWorthCompressing, type Content, type Entry } from './entry';

/** A little-endian number and its width in bytes, or bytes as they are. */
type Field = [value: number, width: 2 | 4 | 8] | Uint8Array;

/** In a 32-bit field, this says that the value is in a ZIP64 one. */
const ELSEWHERE = 0xffff_ffff;
/** Deflating can make a body a little larger, so ZIP64 starts early. */
const LARGE = 0xf000_0000;
const ZIP64_VERSION = 45;
/** Marked as made on DOS, a UTF-8 name would be garbled by Info-ZIP's unzip. */
const MADE_ON_UNIX = 0x300 | ZIP64_VERSION;
const UTF8_NAMES = 0x800;
const SIZES_FOLLOW = 0x8;
const PLAIN_FILE = 0o100644 * 0x10000;
const RECORDS_PER_BLOCK = 1000;

/** A ZIP as a stream. It keeps only the bytes of its directory, and uses ZIP64 where that is needed. */
export async function* writeZip(entries: AsyncIterable<Entry>): AsyncGenerator<Uint8Array> {
  const crc = await createCRC32();
  const directory: Uint8Array[] = [];
  let [offset, count] = [0, 0];

  for await (const { path, modifiedAt, content, isStored } of entries) {
    const name = new TextEncoder().encode(path);
    // Readers of streams go by a deflated entry's real sizes to tell if it is ZIP64, so those near the edge are stored.
    const deflates = !isStored && isWorthCompressing(content) && (content.size < LARGE || content.size > ELSEWHERE);
    const [isLarge, is64] = [content.size >= LARGE, Math.max(content.size, offset) >= LARGE];
    const flags = UTF8_NAMES | (deflates ? SIZES_FOLLOW : 0);
    const about = join([is64 ? ZIP64_VERSION : 20, 2], [flags, 2], [deflates ? 8 : 0, 2], [dosTime(modifiedAt), 4]);

    // Nothing marks the end of stored data, so its checksum and size must come first.
    crc.init();
    for await (const chunk of content.chunks()) crc.update(chunk);
    const sum: Field = [parseInt(crc.digest('hex'), 16), 4];
    const [sumAhead, sizeAhead]: [Field, number] = deflates ? [[0, 4], 0] : [sum, content.size];
    const ahead = wide(isLarge, sizeAhead, sizeAhead);
    const twice = [narrow(isLarge, sizeAhead), narrow(isLarge, sizeAhead)];
    const head = join([0x04034b50, 4], about, sumAhead, ...twice, [name.length, 2], [ahead.length, 2], name, ahead);
    yield head;

    let stored = 0;
    for await (const chunk of deflates ? deflated(content) : content.chunks()) {
      stored += chunk.length;
      yield chunk;
    }
    const tail = deflates
      ? join([0x08074b50, 4], sum, [stored, isLarge ? 8 : 4], [content.size, isLarge ? 8 : 4])
      : join();
    yield tail;

    const extra = wide(is64, content.size, stored, offset);
    const sizes = join(sum, narrow(is64, stored), narrow(is64, content.size), [name.length, 2], [extra.length, 2]);
    // No comment, the first disk, and no internal attributes.
    const place = join(new Uint8Array(6), [PLAIN_FILE, 4], narrow(is64, offset));
    directory.push(join([0x02014b50, 4], [MADE_ON_UNIX, 2], about, sizes, place, name, extra));
    if (++count % RECORDS_PER_BLOCK === 0) directory.push(join(...directory.splice(-RECORDS_PER_BLOCK)));
    offset += head.length + stored + tail.length;
  }
  yield* directory;
  yield ending(
    count,
    directory.reduce((sum, { length }) => sum + length, 0),
    offset,
  );
}

const narrow = (is64: boolean, value: number): Field => [is64 ? ELSEWHERE : value, 4];

/** The extra field that holds the values which `narrow` has left out. */
function wide(is64: boolean, ...values: number[]): Uint8Array {
  return is64 ? join([1, 2], [8 * values.length, 2], ...values.map((value): Field => [value, 8])) : join();
}

async function* deflated(content: Content): AsyncGenerator<Uint8Array> {
  const out: Uint8Array[] = [];
  const deflater = new Deflate({ level: 3 }, (chunk) => out.push(chunk));
  for await (const chunk of content.chunks()) {
    deflater.push(chunk);
    yield* out.splice(0);
  }
  deflater.push(new Uint8Array(0), true);
  yield* out;
}

/** The records that say where the directory is. */
function ending(count: number, size: number, offset: number): Uint8Array {
  const few: Field = [Math.min(count, 0xffff), 2];
  const capped = (value: number): Field => narrow(value > ELSEWHERE, value);
  const plain = join([0x06054b50, 4], [0, 4], few, few, capped(size), capped(offset), [0, 2]);
  if (count < 0xffff && size + offset < LARGE) return plain;
  const head = join([0x06064b50, 4], [44, 8], [MADE_ON_UNIX, 2], [ZIP64_VERSION, 2], [0, 8]);
  const locator = join([0x07064b50, 4], [0, 4], [offset + size, 8], [1, 4]);
  return join(head, [count, 8], [count, 8], [size, 8], [offset, 8], locator, plain);
}

/** Local time, to two seconds, from 1980 on. */
function dosTime(time: number): number {
  const at = new Date(time);
  const day = (Math.max(at.getFullYear() - 1980, 0) << 9) | ((at.getMonth() + 1) << 5) | at.getDate();
  return day * 0x10000 + ((at.getHours() << 11) | (at.getMinutes() << 5) | (at.getSeconds() >> 1));
}

function join(...fields: Field[]): Uint8Array {
  const bytes = new Uint8Array(
    fields.reduce((sum, field) => sum + (Array.isArray(field) ? field[1] : field.length), 0),
  );
  let at = 0;
  for (const field of fields) {
    if (Array.isArray(field)) {
      for (let nth = 0; nth < field[1]; nth++) bytes[at++] = Math.floor(field[0] / 256 ** nth) % 256;
    } else {
      bytes.set(field, at);
      at += field.length;
    }
  }
  return bytes;
}
