import type { Cause } from '../http/failure';
import type { Hop } from '../http/hop';
import type { ListState } from '../http/list-state';
import type { Link } from '../link/link';
import { Page } from '../page/page';
import type { Take } from './take';
import type { Choices } from './takes';

/** A link that is about to make a request. All of this is plain data. */
export interface Asking {
  link: Link;
  take: Take;
  choices: Choices;
  redirects: Hop[];
  /** It was left out, and the user has taken it after all. */
  isInsisted?: boolean;
  /** The user's "Save anyway". */
  asIs?: boolean;
}

/** One request of a link, and the head of its reply. */
export interface Visit extends Asking {
  reply: Hop;
  hadCookies: boolean;
  /** It may be an action, and went without the user's credentials. */
  isDoubtful?: boolean;
  /** Whether a tab can be trusted to open nothing but a page. */
  mayDrawUnseen?: boolean;
  /** Whether the output records every reply, the pages on the way too. */
  recordsAll?: boolean;
  /** For a link that the user gave: those that its host's robots.txt names. */
  sitemaps?: string[];
}

/** A visit that gave a page. */
export interface PageVisit extends Visit {
  page: Page;
  /** Why the page would not do as the link's result, if it would not. */
  fault?: Cause;
}

/** A visit that gave text which is no page. */
export interface TextVisit extends Visit {
  text: string;
}

/** The list that a request asks for, if it asks for one. A later hop may have led away from it. */
export function listAsked({ link, redirects }: Asking): ListState | undefined {
  const last = redirects.findLast(({ list, named }) => list ?? named);
  return last ? last.list : link.role === 'piece' ? link.list : undefined;
}
