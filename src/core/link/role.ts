// What follows from a link's role.
import { MAX_PART_BYTES } from '../base/limits';
import { SECOND } from '../base/time';
import type { Link, TreeEntry } from './link';

export interface Treatment {
  /** Mosey came upon it by crawling, so robots.txt applies. A repository's API is meant for programs. */
  isCrawled: boolean;
  /** Whether resolvers are asked what its reply leads to. */
  isResolved: boolean;
  /** It is meant as a file: a page in its place is neither followed nor copied, and equal files beside it are ordinary. */
  isVerbatim: boolean;
  /** Whether it is in its batch's counts, folder and receipts. */
  isOwn: boolean;
  /** Past these, it is given up. */
  limits?: { bytes: number; headerTimeoutMs: number; stallTimeoutMs: number };
}

const PLAIN: Treatment = { isCrawled: false, isResolved: true, isVerbatim: false, isOwn: true };
const CRAWLED: Treatment = { ...PLAIN, isCrawled: true };
/** A page waits for its parts. */
const PART: Treatment = {
  isCrawled: false,
  isResolved: false,
  isVerbatim: true,
  isOwn: false,
  limits: { bytes: MAX_PART_BYTES, headerTimeoutMs: 10 * SECOND, stallTimeoutMs: 10 * SECOND },
};

export function treatmentOf(link: Link): Treatment {
  switch (link.role) {
    case undefined:
      return PLAIN;
    case 'entry':
      if (link.of === 'tree') return { ...CRAWLED, isVerbatim: true };
      return {
        ...PLAIN,
        isCrawled: link.of === 'list',
        isResolved: link.mayBePage === true,
        isVerbatim: !link.mayBePage,
      };
    case 'crawled':
    case 'sitemap':
      return CRAWLED;
    case 'viewer':
      return link.depth > 0 ? CRAWLED : PLAIN;
    case 'piece':
      return link.list.reader ? PLAIN : CRAWLED;
    case 'part':
      return PART;
  }
}

export const isInTree = (link: Link): link is TreeEntry => link.role === 'entry' && link.of === 'tree';

/** How many pages lie between it and what the user gave. */
export const depthOf = (link: Link): number => ('depth' in link ? link.depth : 0);

export const dryPagesOf = (link: Link): number | undefined => ('dryPages' in link ? link.dryPages : undefined);

/** How many folders deep an entry lies, below the one at which its tree began. */
export const levelOf = ({ name = '' }: TreeEntry): number => name.split('/').length - 2;
