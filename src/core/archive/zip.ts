import { Zip, ZipDeflate, ZipPassThrough } from 'fflate';
import { isWorthCompressing, type Content } from './entry';

const UNIX = 3;
const PLAIN_FILE = 0o100644 << 16;

export interface ZipEntry {
  path: string;
  modifiedAt: number;
  content: Content;
}

/** A ZIP as a stream. It keeps only each entry's directory record, and turns to ZIP64 by itself. */
export async function* writeZip(entries: AsyncIterable<ZipEntry>): AsyncGenerator<Uint8Array> {
  const out: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    out.push(chunk);
  });
  for await (const { path, modifiedAt, content } of entries) {
    const file = isWorthCompressing(content) ? new ZipDeflate(path, { level: 3 }) : new ZipPassThrough(path);
    // Marked as made on DOS, its UTF-8 name would be garbled by Info-ZIP's unzip.
    Object.assign(file, { mtime: modifiedAt, os: UNIX, attrs: PLAIN_FILE });
    zip.add(file);
    for await (const chunk of content.chunks()) {
      file.push(chunk);
      yield* out.splice(0);
    }
    file.push(new Uint8Array(0), true);
    yield* out.splice(0);
  }
  zip.end();
  yield* out;
}
