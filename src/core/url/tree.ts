// Addresses as paths in a tree of folders.
import { extensionOf } from '../names/endings';
import { decodeName, urlName } from '../names/stated';
import type { Link } from '../link/link';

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

/** How many folders deep a found link lies, below the one at which its tree began. */
export const levelOf = ({ name = '' }: Link): number => name.split('/').length - 2;

export const readExtensions = (typed: string): string[] =>
  typed
    .toLowerCase()
    .split(/[\s,;]+/)
    .flatMap((word) => word.split(/[^a-z\d]/).at(-1) || []);

/** An address with no extension may be a folder that lacks its slash. */
export function mayBeWanted(url: string, extensions: readonly string[]): boolean {
  return extensions.length === 0 || ['', ...extensions].includes(extensionOf(urlName(url)));
}
