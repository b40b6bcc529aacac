// Bookmark files, saved pages and rich text.
import { TagReader } from '../../page/tag-reader';
import { httpUrl } from '../../url/address';
import { findAddresses, type Found } from '../addresses';

const BLOCK = /^(p|div|br|li|d[dt]|t[dhr]|h[1-6]|pre|section)$/;

export interface InHtml extends Found {
  /** Whether it is a link's target, and not an address in the text. It may then be relative, or not for the web. */
  isAnchor: boolean;
  /** Where in the source it is. */
  offset: number;
}

/** Calls back with each link, and each address in the text between them. */
export function findInHtml(html: string, found: (link: InHtml) => void, pageUrl?: string): void {
  let base: string | undefined;
  let href: string | undefined;
  let [text, offset, inCode] = ['', 0, false];

  const flush = (): void => {
    const label = text.replace(/\s+/g, ' ').trim() || undefined;
    if (href && !href.startsWith('#'))
      found({ address: httpUrl(href, base ?? pageUrl)?.href ?? href, text: label, isAnchor: true, offset });
    else if (/\/|www\./.test(text))
      for (const one of text.split('\n').flatMap(findAddresses)) found({ ...one, isAnchor: false, offset });
    [href, text] = [undefined, ''];
  };
  const passed = (name: string): void => {
    if (name === 'a' || (href === undefined && BLOCK.test(name))) flush();
  };
  new TagReader({
    open(name, attributes, at) {
      passed(name);
      inCode = name === 'script' || name === 'style';
      if (href === undefined) offset = at;
      if (name === 'base' && attributes.href) base ??= httpUrl(attributes.href, pageUrl)?.href;
      if (name === 'a') href = attributes.href?.trim();
    },
    text: (more) => (text += inCode ? '' : more),
    close(name) {
      inCode = false;
      passed(name);
    },
  })
    .write(html)
    .end();
  flush();
}
