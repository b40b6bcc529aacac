// What a record or a list holds, and the links that come of it.
import { MAX_LIST_PAGES, MAX_UNASKED } from '../../base/limits';
import type { Digest } from '../../http/digest';
import type { ListState } from '../../http/list-state';
import type { About } from '../../link/answer';
import type { ListEntry, ListPiece } from '../../link/link';
import { dryPagesOf } from '../../link/role';
import type { Citation } from '../../page/citation';
import { httpUrl, withoutFragment } from '../../url/address';
import { isOfOtherKind } from '../admit';
import type { Find, Resolution } from '../resolver';
import { listAsked, type Visit } from '../visit';

export interface Item extends Citation {
  url: string;
  /** Its path inside the list's folder. */
  name?: string;
  size?: number;
  checksum?: Digest;
  mirrors?: string[];
  identity?: string;
  stamp?: string;
  /** It may be a page, which is then followed or copied like any link's. */
  mayBePage?: boolean;
  isRestricted?: boolean;
}

export interface Contents {
  citation?: Citation;
  /** By default, the title. */
  folder?: string;
  items: Item[];
  /** Its further pages, and the lists inside it, which get folders of their own. */
  more?: (string | null | undefined)[];
  inner?: string[];
  /** Its files are not shown to this reader. */
  isRestricted?: boolean;
  /** The service gave only some of it. */
  isCut?: boolean;
}

const FOLDER_CHARACTERS = 80;

export const asName = (title: string): string =>
  title.replace(/[/\\]/g, '_').replace(/\s+/g, ' ').trim().slice(0, FOLDER_CHARACTERS);

/** A lead to the list of a link's files. */
export const leadToList = (to: string, list: ListState): Resolution => ({ is: 'lead', to, named: 'page', list });

export function resolutionOf(visit: Visit, contents: Contents, about: About): Resolution {
  const { link, choices, reply } = visit;
  const { items, inner = [] } = contents;
  const more = (contents.more ?? []).flatMap((url) => (url && httpUrl(url, reply.url)?.href) || []);
  const before = listAsked(visit) ?? { start: reply.url };
  if (contents.isCut) return { is: 'failure', cause: 'listFull' };
  if (items.length + more.length + inner.length === 0 && (contents.isRestricted || before.files === undefined))
    return { is: 'failure', cause: contents.isRestricted ? 'restricted' : 'emptyList' };

  const citation = before.citation ?? contents.citation;
  const own = contents.folder ?? asName(citation?.text ?? '');
  const folder = before.folder ?? [link.name?.replace(/\/$/, ''), own].filter(Boolean).join('/');
  const finds = items.flatMap((item) =>
    entryFor(item, { base: reply.url, folder, kind: about.kind, start: before.start, citation }),
  );
  const wanted = finds.filter((find) => !isOfOtherKind(find, choices));
  const files = (before.files ?? 0) + wanted.length;
  const bytes = wanted.reduce((sum, { link: { size = 0 } }) => sum + size, before.bytes ?? 0);
  const isMuch = about.kind === 'record' && (files > MAX_UNASKED.files || bytes > MAX_UNASKED.bytes);
  const list = { ...before, folder, citation, files, bytes, pages: (before.pages ?? 0) + 1 };
  if (list.pages > MAX_LIST_PAGES) return { is: 'failure', cause: 'endless' };

  const piece = { role: 'piece', dryPieces: (link.role === 'piece' ? link.dryPieces : 0) + 1 } as const;
  const dryPages = about.kind === 'feed' ? (dryPagesOf(link) ?? 0) + 1 : undefined;
  const name = folder ? `${folder}/` : undefined;
  const pieces: ListPiece[] = [
    ...more.map((url) => ({ ...piece, url, list, dryPages })),
    ...inner
      .flatMap((address) => httpUrl(address, reply.url)?.href ?? [])
      .map((url) => ({ ...piece, url, name, list: { start: url, reader: before.reader } })),
  ];
  return {
    is: 'finds',
    finds: [...finds.map((find) => ({ ...find, isMuch })), ...pieces.map((one) => ({ link: one }))],
    keep: false,
    about: { ...about, title: citation?.text, hasMore: pieces.length > 0 },
  };
}

interface Holder {
  base: string;
  folder: string;
  kind: About['kind'];
  start: string;
  citation: Citation | undefined;
}

function entryFor(
  { url: address, name = '', ...details }: Item,
  { base, folder, kind, start, citation }: Holder,
): Find[] {
  const url = httpUrl(address, base)?.href;
  if (!url) return [];
  const path = folder ? `${folder}/${name}` : name;
  const link: ListEntry = {
    ...(kind !== 'feed' && citation),
    // A record's next version has its files at other addresses.
    identity: kind === 'record' && name ? `${start} ${path}` : undefined,
    ...details,
    role: 'entry',
    of: kind === 'record' ? 'record' : 'list',
    url: withoutFragment(url),
    name: path || undefined,
  };
  return [{ link }];
}
