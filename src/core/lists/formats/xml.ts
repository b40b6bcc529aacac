// Metalink 3 and 4, sitemaps, feeds and OPML.
import { readDigest } from '../../http/digest';
import type { Details } from '../../link/link';
import { extensionOf } from '../../names/endings';
import { citationOf, familyFirst } from '../../page/citation';
import { readXmlItems, type XmlElement } from '../../page/xml-items';
import { httpUrl } from '../../url/address';
import type { ListBuilder } from '../list';
import { mirrorsOf } from '../mirrors';

interface Entry {
  addresses: string[];
  details?: Details;
}

export interface XmlFormat {
  root: RegExp;
  item: RegExp;
  read(item: XmlElement, inside: XmlElement[]): Entry;
}

export const XML_FORMATS = {
  metalink: { root: /<(\w+:)?metalink[\s>]/, item: /^file$/, read: metalinkFile },
  sitemap: { root: /<(\w+:)?(urlset|sitemapindex)[\s>]/, item: /^(url|sitemap|loc)$/, read: sitemapEntry },
  feed: { root: /<(\w+:)?(rss|feed)[\s>]|<(\w+:)?RDF\s[^<>]*purl\.org\/rss/, item: /^(item|entry)$/, read: feedItem },
  opml: {
    root: /<opml[\s>]/,
    item: /^body$/,
    read: (_, inside) => ({ addresses: inside.flatMap(({ attributes }) => attributes.xmlurl ?? attributes.url ?? []) }),
  },
} satisfies Record<string, XmlFormat>;

const formatOf = (start: string): XmlFormat | undefined =>
  Object.values(XML_FORMATS).find(({ root }) => root.test(start));

export const isListXml = (start: string): boolean => formatOf(start) !== undefined;

export function readEntries(xml: string, format: XmlFormat, found: (entry: Entry, offset: number) => void): void {
  readXmlItems(xml, format.item, (item, inside) => found(format.read(item, inside), item.offset));
}

export function readXml(xml: string, list: ListBuilder, lineAt: (offset: number) => number): void {
  const format = formatOf(xml.slice(0, 8192));
  if (!format) return;
  readEntries(xml, format, ({ addresses, details }, offset) => {
    const line = lineAt(offset);
    if (addresses.length === 0) list.refuse(line, details?.name ?? details?.text ?? '', 'entryWithoutLink');
    for (const address of addresses) list.add(line, address, details);
  });
}

/** Pictures and videos have a `loc` of their own inside it. */
function sitemapEntry(item: XmlElement, inside: XmlElement[]): Entry {
  const stamp = inside.find(({ name }) => name === 'lastmod')?.text;
  // A day alone does not show a second change on that day.
  return {
    addresses: [item, ...inside].flatMap(({ name, text }) => (name === 'loc' ? text : [])),
    details: stamp?.includes('T') ? { stamp } : undefined,
  };
}

function metalinkFile(file: XmlElement, inside: XmlElement[]): Entry {
  const within = (name: string, group: string): XmlElement[] =>
    inside.filter((one) => one.name === name && (one.parent === file || one.parent?.name === group));
  // Version 4 counts priority up from 1, and version 3 counts preference down from 100.
  const orderOf = ({ text, attributes: { priority, preference, type } }: XmlElement): number =>
    httpUrl(text) && type !== 'bittorrent' ? Number(priority ?? 1e6) - Number(preference ?? 0) : 1e9;
  const mirrors = within('url', 'resources').filter(({ attributes }) => attributes.type !== 'bittorrent');
  const digests = within('hash', 'verification').flatMap(
    ({ attributes, text }) => readDigest(attributes.type ?? '', text) ?? [],
  );
  const [best, ...others] = mirrors.sort((a, b) => orderOf(a) - orderOf(b)).map(({ text }) => text);
  return {
    addresses: best === undefined ? [] : [best],
    details: {
      name: file.attributes.name,
      size: Number(within('size', '')[0]?.text) || undefined,
      mirrors: mirrorsOf(others),
      checksum: digests.find(({ algorithm }) => algorithm === 'sha256') ?? digests.at(-1),
    },
  };
}

/** Its enclosures, else its largest media, else its PDF, else its page. */
function feedItem(item: XmlElement, inside: XmlElement[]): Entry {
  const own = (name: string): XmlElement[] => inside.filter((one) => one.name === name && one.parent === item);
  const links = (rel: RegExp, type = /^/): XmlElement[] =>
    own('link').filter(({ attributes }) => rel.test(attributes.rel ?? 'alternate') && type.test(attributes.type ?? ''));
  const sizeOf = ({ attributes: { isdefault, filesize, width } }: XmlElement): number =>
    isdefault === 'true' ? 1e15 : Number(filesize ?? width) || 0;
  // A blog illustrates its posts, and gives its writers' portraits as media too.
  const isPost =
    own('link').length > 0 &&
    inside.some(
      ({ name, attributes }) => /^(encoded|comments|commentrss)$/.test(name) || /avatar/.test(attributes.url ?? ''),
    );
  const media = inside.filter(
    ({ name, prefix, attributes }) =>
      name === 'content' &&
      prefix &&
      attributes.url &&
      !(isPost && (attributes.medium ?? attributes.type ?? '').startsWith('image')),
  );
  const ids = [...own('guid'), ...own('id')].filter(
    ({ text, attributes }) => httpUrl(text) && attributes.ispermalink !== 'false',
  );
  const addressesIn = (elements: XmlElement[]): string[] =>
    elements.flatMap(({ attributes, text, base }) => {
      const address =
        attributes.url ?? attributes.href ?? attributes['rdf:resource'] ?? attributes['rdf:about'] ?? text;
      return address ? (httpUrl(address, base)?.href ?? address) : [];
    });

  const enclosures = new Set(addressesIn([...own('enclosure'), ...links(/^enclosure$/)]));
  const others = [
    ...media.sort((a, b) => sizeOf(b) - sizeOf(a)),
    ...links(/^/, /\/pdf/),
    ...links(/^alternate$/),
    ...ids,
  ];
  const title = own('title')[0]?.text.replace(/\s+/g, ' ');
  // Every episode of many a podcast is `audio.mp3`.
  const [episode] = enclosures.size === 1 && title ? enclosures : [];
  const ending = extensionOf(episode?.replace(/[?#].*/, '') ?? '');
  const name = episode && [title?.replace(/[/\\]/g, '_').slice(0, 150), ending].filter(Boolean).join('.');
  const writer = inside.find((one) => /^(creator|author|name)$/.test(one.name) && one.text)?.text ?? '';
  const textOf = (...names: string[]): string | undefined => names.flatMap(own)[0]?.text.replace(/\s+/g, ' ');
  const guid = textOf('guid', 'id');
  const addresses =
    enclosures.size > 0
      ? [...enclosures]
      : addressesIn([...others, ...(item.attributes['rdf:about'] ? [item] : [])]).slice(0, 1);
  return {
    addresses,
    details: {
      ...citationOf(
        familyFirst(writer.replace(/^\S+@\S+\s*\(?|\)$/g, '')),
        textOf('pubdate', 'published', 'date', 'updated'),
        title,
      ),
      name,
      // Many feeds count their items from 1, so an id holds only within the host of its file.
      identity: guid && enclosures.size <= 1 ? `${httpUrl(addresses[0] ?? '')?.host} ${guid}` : undefined,
      stamp:
        guid &&
        textOf('updated', 'pubdate') &&
        `${textOf('updated', 'pubdate')} ${own('enclosure')[0]?.attributes.length ?? ''}`,
    },
  };
}
