import type { Cause } from '../http/failure';
import type { Hop } from '../http/hop';
import type { About } from '../link/answer';
import type { Link } from '../link/link';
import type { Sighting } from '../page/sighting';
import type { Asking, PageVisit, TextVisit, Visit } from './visit';

/** A link that a resolver sees. Whether it is taken, and with what of the user's, is for `admit` to say. */
export interface Find {
  link: Link;
  /** Where a page shows it. */
  sighting?: Sighting;
  /** In a crawl: `file`, it is known to be one; `page`, it may be either; `step`, it goes on with this page, and is no level; `shown`, the page frames or plays it. */
  is?: 'file' | 'page' | 'step' | 'shown';
  /** It is one of more files than a record may bring unasked. */
  isMuch?: boolean;
}

export type Resolution =
  /** The link goes on to another address, which the page named as its file or as another page. */
  | ({ is: 'lead'; to: string } & Pick<Hop, 'named' | 'citation' | 'list'>)
  /** It names these links. `keep`: the page itself is saved too, `as` a folder's if it is one. */
  | { is: 'finds'; as?: 'listing' | 'unlisted'; finds: Find[]; keep: boolean; about?: About }
  /** It is saved as the file that it is, though it could be read as a list. */
  | { is: 'list' }
  /** It is a paper's page that led to no file, and is saved for its text. */
  | { is: 'paperless' }
  | { is: 'failure'; cause: Cause };

/** Says what a reply leads to. It is pure, and never fetches: what it wants is one more hop, or more links. */
export interface Resolver {
  /** Asked before a request is sent, which a lead then takes the place of. */
  readAddress?(asking: Asking, url: string): Resolution | undefined;
  /** Whether it must see all of this body, however long. One that is no page comes with its `start`. */
  needsWhole?(visit: Visit, start?: string): boolean;
  /** Like `readAddress`, once it is known what would go with the request. */
  readRequest?(visit: Omit<Visit, 'reply'>, url: string): Resolution | undefined;
  readPage?(visit: PageVisit): Resolution | undefined;
  /** Asked of any other body: with all of it where `needsWhole` says so, and else with its start. */
  readText?(visit: TextVisit): Resolution | undefined;
}
