import type { About } from '../http/answer';
import type { Cause } from '../http/failure';
import type { Hop } from '../http/hop';
import type { Reason } from '../link/left-out';
import type { Link } from '../link/link';
import type { Page } from '../page/page';

export const TAKES = ['listed', 'linked', 'pictures', 'site'] as const;
export type Take = (typeof TAKES)[number];

/** Whether it goes from page to page by any link. */
export const isCrawl = (take: Choices['take']): boolean => take === 'site' || take === 'linked';

/** What the user chose to take from a batch's links. */
export interface Choices {
  /** By default, the links themselves. `look` only says what the fitting one would take. */
  take?: Take | 'look';
  /** Found links that the user has seen and does not want. */
  unticked?: readonly string[];
  /** Ask the Wayback Machine for each link, and not its own host. */
  fromArchive?: boolean;
  /** Save pages as they are served: follow none to its file, and copy none with its parts. */
  keepPages?: boolean;
  runScripts?: boolean;
  /** Of what is found, only files with these extensions are wanted. With none, every file is. */
  extensions?: readonly string[];
  ignoreRobots?: boolean;
  /** The bounds of a crawl: how many pages deep, how many links in all, and patterns of addresses to leave out. */
  levels?: number;
  mostLinks?: number;
  leaveOut?: readonly string[];
}

/** Whether a batch crawls: its links may lead to others that join it. */
export const findsLinks = ({ take }: Choices): boolean => take !== undefined;

export const takes = ({ take }: Choices, one: Take): boolean => take === one || take === 'look';

/** A link that is about to make a request. */
export interface Asking {
  link: Link;
  choices: Choices;
  redirects: Hop[];
  /** It was left out, and the user has taken it after all. */
  isInsisted?: boolean;
}

/** One request of a link, and the head of its reply. */
export interface Visit extends Asking {
  reply: Hop;
  hadCookies: boolean;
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

export type Resolution =
  /** The link goes on to another address, which the page named as its file or as another page. */
  | ({ is: 'lead'; to: string } & Pick<Hop, 'named' | 'citation' | 'list'>)
  /** These links join the batch. `keep`: the page itself is saved too, `as` a folder's if it is one. */
  | { is: 'finds'; as?: 'listing' | 'unlisted'; finds: Link[]; keep: boolean; about?: About }
  /** It is saved as the file that it is, though it could be read as a list. */
  | { is: 'list' }
  | { is: 'leftOut'; why: Reason }
  /** It is a paper's page that led to no file, and is saved for its text. */
  | { is: 'paperless' }
  | { is: 'failure'; cause: Cause };

/** Says what a reply leads to. It is pure, and never fetches: what it wants is one more hop, or more links. */
export interface Resolver {
  /** Whether an address is for a file, whatever its name says. */
  promisesFile?(url: string): boolean;
  /** Asked before a request is sent, which a lead then takes the place of. */
  readAddress?(asking: Asking, url: string): Resolution | undefined;
  /** Whether it must see all of this body, however long. One that is no page comes with its `start`. */
  needsWhole?(visit: Visit, start?: string): boolean;
  /** Asked before the body is read. */
  readHead?(visit: Visit): Resolution | undefined;
  readPage?(visit: PageVisit): Resolution | undefined;
  /** Asked of any other body: with all of it where `needsWhole` says so, and else with its start. */
  readText?(visit: TextVisit): Resolution | undefined;
}
