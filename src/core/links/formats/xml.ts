// Metalink 3 and 4, sitemaps and feeds.
import { Parser } from 'htmlparser2';
import { readDigest, type Digest } from '../../http/digest';
import { httpUrl } from '../address';
import type { ListBuilder } from '../list';

interface MetalinkFile {
  name: string | undefined;
  checksum?: Digest;
  best?: { address: string; order: number };
}

export const isListXml = (start: string): boolean => /<(\w+:)?(metalink|urlset|sitemapindex|rss|feed)[\s>]/.test(start);

export function readXml(xml: string, list: ListBuilder, lineAt: (offset: number) => number): void {
  let file: MetalinkFile | undefined;
  let attributes: Record<string, string | undefined> = {};
  let text = '';
  let inPieces = false;
  const line = (): number => lineAt(parser.startIndex);

  const parser: Parser = new Parser(
    {
      onopentag(tag, given) {
        const name = tag.replace(/^\w+:/, '');
        [attributes, text] = [given, ''];
        inPieces ||= name === 'pieces';
        if (name === 'file') file = { name: given.name };
        const enclosure = name === 'enclosure' ? given.url : given.rel === 'enclosure' && given.href;
        if (enclosure) list.add(line(), enclosure);
      },
      ontext: (more) => (text += more),
      onclosetag(tag) {
        const name = tag.replace(/^\w+:/, '');
        if (name === 'loc') list.add(line(), text.trim());
        if (name === 'pieces') inPieces = false;
        if (!file) return;
        if (name === 'url') offerMirror(file, text.trim(), attributes);
        const digest = name === 'hash' && !inPieces ? readDigest(attributes.type ?? '', text) : undefined;
        if (digest && file.checksum?.algorithm !== 'sha256') file.checksum = digest;
        if (name !== 'file') return;
        if (file.best) list.add(line(), file.best.address, { name: file.name, checksum: file.checksum });
        else list.refuse(line(), file.name ?? '', 'scheme');
        file = undefined;
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
}

/** Version 4 counts priority up from 1, and version 3 counts preference down from 100. */
function offerMirror(
  file: MetalinkFile,
  address: string,
  { priority, preference, type }: Record<string, string | undefined>,
): void {
  const order = Number(priority ?? 1e6) - Number(preference ?? 0);
  if (httpUrl(address) && type !== 'bittorrent' && !(file.best && file.best.order <= order))
    file.best = { address, order };
}
