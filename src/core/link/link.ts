import type { Digest } from '../http/digest';
import type { ListState } from '../http/list-state';
import type { Citation } from '../page/citation';
import type { SourcePage } from '../page/source-page';
import type { Reason } from './left-out';

/** A `frame` may be a page, as may whatever a script asks for. */
export type PartKind = 'style' | 'frame' | 'other';

/** One entry of a list. */
export interface Link extends Citation {
  url: string;
  /** The address as it was listed, if a site rule knew it. */
  listed?: string;
  /** The path to save it under, inside the batch's folder. One that ends in a slash names only the folder. */
  name?: string;
  checksum?: Digest;
  referer?: string;
  /** The Authorization header for its own origin. It is never shown or exported. */
  authorization?: string;
  /** Other addresses of the same file, the best first. */
  mirrors?: string[];
  /** As its list states it. */
  size?: number;
  /** What its list knows it by, where its address may change; and what the list changes whenever the file changes. */
  identity?: string;
  stamp?: string;
  /** The folder at which its tree began, if it was found in a listing. */
  root?: string;
  /** That listing was a server's own index, which names every file. */
  inIndex?: boolean;
  /** It exists only for the pages that show it. */
  part?: PartKind;
  /** How many pages lie between it and the start of a crawl, and the folder that the crawl keeps to. */
  depth?: number;
  scope?: string;
  /** It is a record's file or a bucket's object, and so stays as it is whatever it holds. */
  isFile?: boolean;
  /** It is behind a thumbnail, so if it gives a page, that is a viewer. */
  forPicture?: boolean;
  /** It is one more piece of a list. */
  list?: ListState;
  /** It is the next page of a list. So many pages before it brought nothing new, if its own parent did not. */
  dryPages?: number;
  /** It is a piece of a list, and so many pieces in a row on the way to it named nothing new but further pieces. */
  dryPieces?: number;
  /** It was found, and is not asked for unless the user wants it after all. */
  startsAs?: 'leftOut' | 'beyond' | 'restricted' | 'gone';
  why?: Reason;
  /** Its words may be an action's, so it is asked for without the user's credentials. */
  isDoubtful?: boolean;
  /** None for a link that the user pasted or imported. */
  page?: SourcePage;
  /** The user ticked it, though it is a local address. */
  approved?: boolean;
}

/** Whether Mosey came upon a link by itself, in a listing or a crawl. */
export const wasFound = ({ root, depth }: Link): boolean => root !== undefined || depth !== undefined;

/** A link with what the pages on its way said of its work. A bibliography's own word stands; a link's text on a page does not. */
export function citedAs(link: Link, found: Citation | undefined): Link {
  const known = Object.entries(found ?? {}).filter(([, value]) => value !== undefined);
  return link.author ? { ...Object.fromEntries(known), ...link } : { ...link, ...Object.fromEntries(known) };
}

export const identityOf = ({ identity, url }: Link): string => identity ?? url;

/** While this stays the same, a link's list says that its file has not changed. */
export const stampOf = ({ checksum, stamp }: Link): string | undefined => checksum?.hex ?? stamp;
