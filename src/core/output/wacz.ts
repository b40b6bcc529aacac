// WACZ 1.1.1: a ZIP of a WARC, its index, a list of its pages, and their checksums.
import { sha256 } from 'hash-wasm';
import { mediaType } from '../http/hop';
import { nameOfPath } from '../names/paths';
import { contentOf, type Entry } from './entry';
import type { Imprint, Writer } from './format';
import { writeWarc, type Placed } from './warc';
import { writeZip } from './zip';

const WARC_NAME = 'data.warc.gz';
const PAGES_HEADER = JSON.stringify({ format: 'json-pages-1.0', id: 'pages', title: 'All Pages' });

export const writeWacz: Writer = (entries, about) => writeZip(filesOf(entries, about));

async function* filesOf(entries: AsyncIterable<Entry>, about: Imprint): AsyncGenerator<Entry> {
  const [index, pages] = [[] as string[], [PAGES_HEADER]];
  const note = (placed: Placed): void => {
    const { hop, capture } = placed;
    index.push(indexLine(placed));
    if (capture.toCopy && hop.status === 200 && hop.url === capture.reply.url)
      pages.push(
        JSON.stringify({
          id: about.uuid(),
          url: hop.url,
          ts: new Date(hop.at).toISOString(),
          title: capture.toCopy.title || hop.url,
        }),
      );
  };
  const resources: { name: string; path: string; hash: string; bytes: number }[] = [];
  const file = (path: string, { content, sha256: sum }: Awaited<ReturnType<Imprint['hold']>>): Entry => {
    resources.push({ name: nameOfPath(path), path, hash: `sha256:${sum}`, bytes: content.size });
    return { path, content, modifiedAt: about.at, isStored: true };
  };
  const text = async (path: string, lines: string[]): Promise<Entry> => {
    const bytes = new TextEncoder().encode(`${lines.join('\n')}\n`);
    return file(path, { content: contentOf([bytes]), sha256: await sha256(bytes) });
  };

  yield file(`archive/${WARC_NAME}`, await about.hold(writeWarc(entries, { ...about, fileName: WARC_NAME }, note)));
  yield await text('indexes/index.cdx', index.sort());
  yield await text('pages/pages.jsonl', pages);
  const { software, fileName: title } = about;
  const created = new Date(about.at).toISOString();
  yield await text('datapackage.json', [
    JSON.stringify(
      { profile: 'data-package', wacz_version: '1.1.1', title, created, software, resources },
      undefined,
      2,
    ),
  ]);
  yield await text('datapackage-digest.json', [
    JSON.stringify({ path: 'datapackage.json', hash: resources.at(-1)?.hash }),
  ]);
}

/** CDXJ, sorted by the address with its host reversed. */
function indexLine({ hop: { url, at, status, headers }, digest, offset, length }: Placed): string {
  const { hostname, port, pathname, searchParams } = new URL(url.toLowerCase());
  searchParams.sort();
  const host = hostname
    .replace(/^www\d*\./, '')
    .split('.')
    .reverse()
    .join();
  const key = `${host}${port && `:${port}`})${pathname}${searchParams.size > 0 ? `?${searchParams.toString()}` : ''}`;
  const time = new Date(at).toISOString().replace(/\D/g, '').slice(0, 14);
  return `${key} ${time} ${JSON.stringify({ url, mime: mediaType(headers), status, digest, length, offset, filename: WARC_NAME })}`;
}
