// Amazon S3's listings, in both versions, which many other stores give too.
import { readXmlItems } from '../../../page/xml-items';
import type { Item } from '../contents';
import { encodePath } from '../records/repository';
import type { ListKind } from './list-kind';

export const bucket: ListKind = {
  kind: 'bucket',
  matches: (start) => /^\s*(<\?xml[^>]*>\s*)?<ListBucketResult[\s>]/.test(start),
  read(xml, address) {
    const asked = new URL(address);
    const base = asked.origin + asked.pathname.replace(/\/?$/, '/');
    const isEncoded = /<EncodingType>url</.test(xml);
    const plain = (key = ''): string => (isEncoded ? (new URLSearchParams(`_=${key}`).get('_') ?? '') : key);
    const said = new Map<string, string>();
    const [items, prefixes] = [[] as Item[], [] as string[]];
    let last = '';
    readXmlItems(xml, /^(contents|commonprefixes|name|istruncated|next\w+)$/, (item, inside) => {
      const field = (name: string): string | undefined => inside.find((one) => one.name === name)?.text;
      if (item.name === 'commonprefixes') prefixes.push(plain(field('prefix')));
      else if (item.name !== 'contents') said.set(item.name, item.text);
      else {
        last = plain(field('key'));
        // An ETag is no MD5 where an object is encrypted, which a listing does not show. So it checks nothing here.
        if (!last.endsWith('/'))
          items.push({
            url: base + encodePath(last),
            name: last,
            size: Number(field('size')),
            stamp: [field('etag'), field('lastmodified')].join(' ').trim() || undefined,
            published: field('lastmodified')?.slice(0, 10),
          });
      }
    });

    const withQuery = (changes: Record<string, string>, dropped: string[] = []): string => {
      const url = new URL(asked);
      for (const name of dropped) url.searchParams.delete(name);
      for (const [name, value] of Object.entries(changes)) url.searchParams.set(name, value);
      // Some stores read a plus as itself.
      url.search = url.search.replaceAll('+', '%20');
      return url.href;
    };
    const token = said.get('nextcontinuationtoken');
    const marker = plain(said.get('nextmarker')) || [last, ...prefixes].sort().at(-1) || '';
    const next =
      token && asked.searchParams.has('list-type')
        ? withQuery({ 'continuation-token': token })
        : withQuery({ [asked.searchParams.has('list-type') ? 'start-after' : 'marker']: marker });
    const below = prefixes.map((prefix) => withQuery({ prefix }, ['marker', 'continuation-token', 'start-after']));
    return {
      citation: { text: said.get('name') },
      items,
      more: [said.get('istruncated') === 'true' ? next : undefined, ...below],
    };
  },
};
