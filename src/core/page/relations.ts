import LinkHeader from 'http-link-header';
import { httpUrl } from '../url/address';
import type { Attributes } from './tree';

export interface Relation {
  url: string;
  rel: string[];
  type?: string;
}

/** RFC 8288 links, as in a `Link` header. One that cannot be read has none. */
export function readRelations(text: string, base: string): (Relation & { anchor?: string })[] {
  try {
    return LinkHeader.parse(text).refs.flatMap(({ uri, rel, type, anchor }) => {
      const url = httpUrl(uri, base)?.href;
      return url && rel ? { url, rel: [rel.toLowerCase()], type, anchor } : [];
    });
  } catch {
    return [];
  }
}

export const relationsIn = ({ url, headers }: { url: string; headers: Readonly<Attributes> }): Relation[] =>
  headers.link ? readRelations(headers.link, url) : [];
