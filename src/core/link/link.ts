// One address in a batch. Its role says how it got there, and it carries only the facts of that role.
import type { Digest } from '../http/digest';
import type { ListState } from '../http/list-state';
import type { Citation } from '../page/citation';
import type { Requester } from '../trust/requester';
import type { Shown } from './content';

interface Common extends Requester, Citation {
  /** The address as it was listed, if a site rule knew it. */
  listed?: string;
  /** The path to save it under, inside the batch's folder. One that ends in a slash names only the folder. */
  name?: string;
}

/** What a list can state of a file. */
export interface Stated {
  checksum?: Digest;
  /** Other addresses of the same file, the best first. */
  mirrors?: string[];
  size?: number;
  /** What its list knows it by, where its address may change; and what the list changes whenever the file changes. */
  identity?: string;
  stamp?: string;
}

type Unstated = { [Fact in keyof Stated]?: undefined };

/** The user gave it. It stores no role, as there may be a million. */
export interface GivenLink extends Common, Stated {
  role?: undefined;
}

/** A record or a list names it. Unless it `mayBePage`, it stays as it is whatever it holds. */
export interface ListEntry extends Common, Stated {
  role: 'entry';
  of: 'record' | 'list';
  mayBePage?: boolean;
  /** Its record says that not everyone may have it. */
  isRestricted?: boolean;
}

/** A folder's listing names it. `root` is where its tree began, and `inIndex` says that a server's own index names it. */
export interface TreeEntry extends Common, Stated {
  role: 'entry';
  of: 'tree';
  root: string;
  inIndex?: boolean;
}

/** A crawl came upon it, `depth` pages from its start. It may yet turn out to be a file. */
export interface Crawled extends Common, Unstated {
  role: 'crawled';
  depth: number;
  /** The folder that the crawl keeps to. */
  scope?: string;
  /** It is the next page of a list. So many pages before it brought nothing new, if its own parent did not. */
  dryPages?: number;
  /** It is wanted though it lies outside that folder: as a frame, or as the next page of the list that has this title. */
  excursion?: { title?: string };
  /** The page that named it asks not to be indexed, so it says nothing if this one does too. */
  isAmongUnindexed?: boolean;
  /** When a sitemap says that it last changed. */
  modifiedAt?: number;
}

/** It may name pages of a crawl that nothing links to. Nobody has asked for it, so it is no failure if it is not there. */
export interface Sitemap extends Common, Unstated {
  role: 'sitemap';
  scope: string;
}

/** It lies behind a thumbnail, so if it gives a page, that shows the picture. At `depth` 0, the user ticked it. */
export interface Viewer extends Common, Unstated {
  role: 'viewer';
  depth: number;
}

/** One more piece of a list. */
export interface ListPiece extends Common, Unstated {
  role: 'piece';
  list: ListState;
  /** So many pieces in a row on the way to it named nothing new but further pieces. */
  dryPieces: number;
  /** As for a crawled page, where the list's end can only be guessed. */
  dryPages?: number;
}

/** It exists only for the pages that show it. A `frame` may be a page, as may whatever a script asks for. */
export interface PartLink extends Common, Unstated {
  role: 'part';
  kind: 'style' | 'frame' | 'other';
  /** A page that has not changed shows it, and it is only asked whether it still gives this. */
  was?: Shown;
}

export type Link = GivenLink | ListEntry | TreeEntry | Crawled | Sitemap | Viewer | ListPiece | PartLink;

/** All that the user's list can say of a link beside its address. */
export type Details = Omit<GivenLink, 'url'>;

/** The link as if the user had given it: what it is and who named it, without its place in a list or a crawl. */
export function asGiven(link: Link): GivenLink {
  const { url, listed, name, page, referer, authorization, approved, isDoubtful, checksum, mirrors, size } = link;
  const { text, author, authors, year, published, doi } = link;
  const citation = { text, author, authors, year, published, doi };
  return {
    url,
    listed,
    name,
    page,
    referer,
    authorization,
    approved,
    isDoubtful,
    checksum,
    mirrors,
    size,
    ...citation,
  };
}

/** A link with what the pages on its way said of its work. A bibliography's own word stands; a link's text on a page does not. */
export function citedAs(link: Link, found: Citation | undefined): Link {
  const known = Object.entries(found ?? {}).filter(([, value]) => value !== undefined);
  return link.author ? { ...Object.fromEntries(known), ...link } : { ...link, ...Object.fromEntries(known) };
}

export const identityOf = ({ identity, url }: Link): string => identity ?? url;

/** While this stays the same, a link's list says that its file has not changed. */
export const stampOf = ({ checksum, stamp }: Link): string | undefined => checksum?.hex ?? stamp;
