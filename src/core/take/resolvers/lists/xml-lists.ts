// Feeds, sitemaps and Metalink, which are read as they are when imported.
import { readEntries, XML_FORMATS, type XmlFormat } from '../../../lists/formats/xml';
import { readXmlItems } from '../../../page/xml-items';
import type { Item } from '../contents';
import type { ListKind } from './list-kind';

const isOf =
  ({ root }: XmlFormat): ListKind['matches'] =>
  (start) =>
    start.trimStart().startsWith('<') && root.test(start);

function itemsIn(xml: string, format: XmlFormat): Item[] {
  const items: Item[] = [];
  readEntries(xml, format, ({ addresses, details }) => {
    for (const url of addresses) items.push({ ...details, url, mayBePage: !details?.name });
  });
  return items;
}

export const feed: ListKind = {
  kind: 'feed',
  matches: isOf(XML_FORMATS.feed),
  read(xml, url) {
    let title: string | undefined;
    const older: (string | undefined)[] = [];
    let generator = '';
    // RFC 5005. Items are named too, so that what is inside them is passed over.
    readXmlItems(xml, /^(item|entry|image|title|link|generator)$/, ({ name, text, attributes }) => {
      if (name === 'title') title ??= text;
      if (name === 'generator') generator = text;
      if (name === 'link' && /^(next|prev-archive)$/.test(attributes.rel ?? '')) older.push(attributes.href);
    });
    const items = itemsIn(xml, XML_FORMATS.feed);
    return {
      citation: { text: title },
      items,
      more:
        older.length === 0 && /wordpress/i.test(generator) && items.length >= WORDPRESS_PAGE
          ? [nextOfWordPress(url)]
          : older,
    };
  },
};

/** It has older pages, but does not name them. */
const WORDPRESS_PAGE = 10;
function nextOfWordPress(address: string): string {
  const url = new URL(address);
  url.searchParams.set('paged', String(Number(url.searchParams.get('paged') ?? 1) + 1));
  return url.href;
}

export const sitemap: ListKind = {
  kind: 'sitemap',
  matches: isOf(XML_FORMATS.sitemap),
  read(xml) {
    const items = itemsIn(xml, XML_FORMATS.sitemap);
    if (/<(\w+:)?sitemapindex[\s>]/.test(xml.slice(0, 8192))) return { items: [], more: items.map(({ url }) => url) };
    return { items };
  },
};

export const metalink: ListKind = {
  kind: 'files',
  matches: isOf(XML_FORMATS.metalink),
  read: (xml) => ({ items: itemsIn(xml, XML_FORMATS.metalink) }),
};
