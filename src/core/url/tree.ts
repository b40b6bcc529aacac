// Addresses as paths in a tree of folders.
import { decodeName } from '../names/stated';

const INDEX_PAGE = /\/((index|default)\.([sx]?html?|php|aspx?|jsp|cgi))?$/i;

const parsed = (url: URL | string): URL => (typeof url === 'string' ? new URL(url) : url);

/** `encoding` is that of the page which wrote the address, for escapes that are not UTF-8. */
export function partsOf(url: URL | string, encoding?: string): string[] {
  const parts = parsed(url).pathname.split('/').filter(Boolean);
  return parts.map((part) => decodeName(part, encoding));
}

export const endsInSlash = (url: URL | string): boolean => parsed(url).pathname.endsWith('/');

/** The folder that a page stands for, with its slash. */
export function folderOf(pageUrl: URL | string): string {
  const { origin, pathname } = parsed(pageUrl);
  return `${origin}${pathname.replace(INDEX_PAGE, '')}/`;
}

/** The same for two addresses of one thing, however they are escaped, and with or without a trailing slash. */
export function treeKey(address: string): string {
  const url = new URL(address);
  return `${url.origin}/${partsOf(url).join('/')}${url.search}`;
}

/** Gives the path of an address from a folder on, in decoded parts, or undefined if it lies outside. */
export function partsBelow(folder: string, encoding?: string): (url: URL | string) => string[] | undefined {
  const [above, { origin }] = [partsOf(folder, encoding), new URL(folder)];
  return (address) => {
    const url = parsed(address);
    const parts = partsOf(url, encoding);
    return url.origin === origin && above.every((part, nth) => part === parts[nth])
      ? parts.slice(above.length)
      : undefined;
  };
}
