// DOIs and arXiv ids, and which of a paper's addresses to take.
import { promiseOf } from '../names/endings';
import { urlName } from '../names/stated';
import { httpUrl } from '../url/address';

/** A DOI may hold nearly anything, `<`, `>`, `;` and `#` included. The first group is there if it was an address. */
export const DOI =
  /(?:((?:https?:\/\/)?(?:dx\.|www\.)?doi\.org\/)|\bdoi:\s*|(?<![\w/.=%:-]))(10\.\d{4,9}(?:\.\d+)*(?:\/|%2F)[^\s"“”]+)/i;
const ARXIV_ID = String.raw`(\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})(v\d+)?`;
export const ARXIV = new RegExp(String.raw`\barxiv(?:\.org/(?:abs|pdf)/|[:.]\s*)${ARXIV_ID}`, 'i');

export const isDoiHost = (host: string): boolean => /^((dx|www)\.)?doi\.org$/.test(host);

/** BibTeX escapes these even where nothing needs it. */
export const unescapeTex = (text: string): string =>
  text.replace(/\{?\\(?:textunderscore\s*|([_%&#$~]))\}?/g, (_, character = '_') => String(character));

export function doiAddress(doi: string, wasAddress: boolean): string {
  const [whole = '', query] = wasAddress ? unescapeTex(doi).split(/(\?.*)/) : [unescapeTex(doi)];
  // In an address, a percent sign is an escape already.
  const unsafe = wasAddress ? /[#<>\\^`{}|]/g : /[#<>\\^`{}|%?]/g;
  return `https://doi.org/${whole.replace(unsafe, encodeURIComponent).replace(/%2F/i, '/')}${query ?? ''}`;
}

export function arxivAddress(text: string): string | undefined {
  const [, id, version = ''] = ARXIV.exec(text) ?? [];
  return id && `https://arxiv.org/abs/${id}${version}`;
}

export interface Paper {
  /** From fields that are meant for the file itself. */
  files: string[];
  urls: string[];
  doi: string;
  /** Any other fields in which an arXiv id may stand. */
  notes: string[];
}

/** One entry gives one link: a direct file, else its arXiv id, else its DOI, else its URL. */
export function addressOf({ files, urls, doi, notes }: Paper): string | undefined {
  const isWeb = (address: string): boolean => httpUrl(address) !== undefined;
  const [, address, name] = DOI.exec(doi) ?? urls.map((url) => DOI.exec(url)).find((found) => found?.[1]) ?? [];
  return (
    files.find(isWeb) ??
    urls.find((url) => isWeb(url) && promiseOf(urlName(url)) && !DOI.exec(url)?.[1]) ??
    [...notes, doi, ...urls].map(arxivAddress).find(Boolean) ??
    (name ? doiAddress(name, address !== undefined) : urls.find(isWeb))
  );
}

/** The host pattern of a library's proxy, if this host is one or lies behind one. */
export function proxyOf(host: string): string | undefined {
  const labels = host.split('.').slice(-12);
  const isOfALibrary = (label: string): boolean => label.split('-').some((word) => /^(edu$|ac$|lib|uni)/.test(word));
  const at = labels.findIndex((label, nth) => {
    const above = labels.slice(nth + 1);
    if (above.join('.') === 'idm.oclc.org' || `${label}.${above.join('.')}` === 'openathens.net') return true;
    return /^(ez|lib)proxy$/.test(label) ? above.length > 0 : /(ezp|proxy\d*)$/.test(label) && above.some(isOfALibrary);
  });
  return at < 0 ? undefined : `*.${labels.slice(at).join('.')}`;
}
