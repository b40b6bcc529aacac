import type { SourcePage } from '../page/source-page';

/** All that the trust rules know of a link. */
export interface Requester {
  url: string;
  /** None for a link that the user pasted or imported. */
  page?: SourcePage;
  /** As its list states it. */
  referer?: string;
  /** The Authorization header for its own origin. It is never shown or exported. */
  authorization?: string;
  /** The user ticked it, though it is a local address. */
  approved?: boolean;
  /** Its words may be an action's, so it is asked for without the user's credentials. */
  isDoubtful?: boolean;
}
