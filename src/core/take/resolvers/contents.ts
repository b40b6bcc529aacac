// What a record or a list holds, and the links that come of it.
import { MAX_LIST_PAGES, MAX_UNASKED } from '../../base/limits';
import type { About } from '../../http/answer';
import type { Digest } from '../../http/digest';
import type { ListState } from '../../http/list-state';
import type { Link } from '../../link/link';
import { extensionOf } from '../../names/endings';
import { urlName } from '../../names/stated';
import type { Citation } from '../../page/citation';
import { httpUrl, withoutFragment } from '../../url/address';
import type { Asking, Resolution, Visit } from '../visit';
import { lentBy } from './holder';
import { leftOut, standingOf } from './standing';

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

/** The list that a request asks for, if it asks for one. A later hop may have led away from it. */
export function listAsked({ link, redirects }: Asking): ListState | undefined {
  const last = redirects.findLast(({ list, named }) => list ?? named);
  return last ? last.list : link.list;
}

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
  const wanted = items.filter(({ name, url }) =>
    isWanted(name ?? urlName(httpUrl(url, reply.url)?.href ?? reply.url), choices.extensions),
  );
  const files = (before.files ?? 0) + wanted.length;
  const bytes = wanted.reduce((sum, { size = 0 }) => sum + size, before.bytes ?? 0);
  const isMuch = about.kind === 'record' && (files > MAX_UNASKED.files || bytes > MAX_UNASKED.bytes);
  const list = { ...before, folder, citation, files, bytes, pages: (before.pages ?? 0) + 1 };
  if (list.pages > MAX_LIST_PAGES) return { is: 'failure', cause: 'endless' };
  // Only a crawl heeds robots.txt, and a repository's API is meant for programs.
  const depth = about.kind === 'record' ? undefined : (link.depth ?? 0) + 1;

  const linkTo = ({ url: address, name = '', mayBePage, isRestricted, ...details }: Item): Link[] => {
    const url = httpUrl(address, reply.url)?.href;
    if (!url) return [];
    const isOfKind = isWanted(name || urlName(url), choices.extensions);
    const standing: Partial<Link> = !isOfKind
      ? leftOut('extension')
      : isRestricted
        ? { startsAs: 'restricted' }
        : { ...(isMuch && { startsAs: 'beyond' }), ...(mayBePage && standingOf(url)) };
    const path = folder ? `${folder}/${name}` : name;
    const shared = about.kind === 'feed' ? {} : citation;
    return [
      {
        ...shared,
        // A record's next version has its files at other addresses.
        identity: about.kind === 'record' && name ? `${before.start} ${path}` : undefined,
        ...details,
        ...lentBy(visit, url),
        url: withoutFragment(url),
        name: path || undefined,
        isFile: !mayBePage || undefined,
        depth,
        ...standing,
      },
    ];
  };
  const dryPages = about.kind === 'feed' ? (link.dryPages ?? 0) + 1 : undefined;
  const dryPieces = (link.dryPieces ?? 0) + 1;
  const finds = [
    ...items.flatMap(linkTo),
    ...more.map((url) => ({ url, list, depth, dryPages, dryPieces, ...lentBy(visit, url) })),
    ...inner.flatMap((address) => {
      const url = httpUrl(address, reply.url)?.href;
      return url
        ? {
            url,
            name: folder ? `${folder}/` : undefined,
            list: { start: url, reader: before.reader },
            depth,
            dryPieces,
            ...lentBy(visit, url),
          }
        : [];
    }),
  ];
  return {
    is: 'finds',
    finds,
    keep: false,
    about: { ...about, title: citation?.text, hasMore: more.length + inner.length > 0 },
  };
}

/** Without an extension, only its reply can tell. */
function isWanted(name: string, extensions: readonly string[] = []): boolean {
  return extensions.length === 0 || extensionOf(name) === '' || extensions.includes(extensionOf(name));
}
