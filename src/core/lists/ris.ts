import type { FileResult } from '../link/file-result';
import { citedAs, type Link } from '../link/link';
import { decodeName, urlName } from '../names/stated';
import { hostOf } from '../url/address';
import { isDoiHost } from './papers';

/** One reference. `path` is the way from the export to its file, which Zotero then attaches. */
export function risEntry(link: Link, file: FileResult | undefined, path: string | undefined): string {
  const { text, author, authors = [author], year, published, doi } = citedAs(link, file?.citation);
  const url = link.listed ?? link.url;
  const fields = [
    ['TY', link.role === 'entry' && link.of !== 'tree' && !link.mayBePage ? 'DATA' : authors[0] ? 'JOUR' : 'GEN'],
    ['TI', text ?? (urlName(url) || url)],
    ...authors.map((one) => ['AU', one]),
    ['PY', year],
    ['DA', published?.replaceAll('-', '/')],
    ['DO', doi ?? (isDoiHost(hostOf(url)) ? decodeName(new URL(url).pathname.slice(1)) : undefined)],
    ['UR', url],
    [file?.type === 'text/html' ? 'L2' : 'L1', path],
  ];
  return `${fields.map(([tag, value]) => (value ? `${tag}  - ${value.replace(/\s+/g, ' ')}\r\n` : '')).join('')}ER  - \r\n\r\n`;
}
