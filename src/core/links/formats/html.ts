// Bookmark files, saved pages and rich text.
import { Parser } from 'htmlparser2';
import { httpUrl } from '../address';
import { findAddresses, type Found } from '../addresses';

const BLOCK = /^(p|div|br|li|d[dt]|t[dhr]|h[1-6]|pre|section)$/;

/** Calls back with each link, and each address in the text between them, and where it ends in the source. */
export function findInHtml(html: string, found: (link: Found, offset: number) => void, pageUrl?: string): void {
  let base = pageUrl;
  let href: string | undefined;
  let text = '';
  let inCode = false;

  const flush = (): void => {
    const address = href && !href.startsWith('#') ? httpUrl(href.trim(), base)?.href : undefined;
    if (address) found({ address, text: text.replace(/\s+/g, ' ').trim() || undefined }, parser.startIndex);
    else if (/:\/\/|www\./.test(text))
      for (const one of text.split('\n').flatMap(findAddresses)) found(one, parser.startIndex);
    [href, text] = [undefined, ''];
  };
  const parser: Parser = new Parser({
    onopentag(name, attributes) {
      inCode = name === 'script' || name === 'style';
      if (name === 'base') base = httpUrl(attributes.href ?? '', pageUrl)?.href ?? base;
      if (name === 'a' || (href === undefined && BLOCK.test(name))) flush();
      if (name === 'a') href = attributes.href;
    },
    ontext(more) {
      if (!inCode) text += more;
    },
    onclosetag(name) {
      inCode = false;
      if (name === 'a' || (href === undefined && BLOCK.test(name))) flush();
    },
    onend: flush,
  });
  parser.end(html);
}
