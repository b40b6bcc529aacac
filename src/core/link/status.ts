import type { Cause } from '../http/failure';

/** Where a link stands. That of a failed link is its cause. */
export type LinkStatus =
  | 'unstarted'
  | 'started'
  | 'repeat'
  | 'saved'
  | 'savedPage'
  | 'unchanged'
  | 'savedBefore'
  | 'savedListing'
  | 'listing'
  | 'leftOut'
  | 'unlisted'
  | 'partial'
  | 'shell'
  | 'duplicate'
  | 'beyond'
  | 'read'
  | 'changed'
  | 'gone'
  | 'savedList'
  | 'savedNoPdf'
  | 'unread'
  | 'refreshed'
  | 'goneBefore'
  | 'cancelled'
  | Cause;

/** A byte for each link is stored, so these numbers are part of the format: add, never change. */
const OTHER_CODES: Record<Exclude<LinkStatus, Cause>, number> = {
  unstarted: 0,
  started: 1,
  repeat: 2,
  saved: 3,
  savedPage: 4,
  cancelled: 5,
  unchanged: 6,
  savedBefore: 7,
  /** A listing that was saved as a page; one that was read instead; a file that its extension ruled out. */
  savedListing: 8,
  listing: 9,
  leftOut: 10,
  /** A folder that showed a page of its own, which was saved. */
  unlisted: 11,
  /** A copy that lacks parts; one that is empty without its scripts; a page of a site that has another address too. */
  partial: 12,
  shell: 13,
  duplicate: 14,
  /** It was found past a crawl's bound, and waits for the user to go on. */
  beyond: 15,
  /** A page or a list that was read for its links; a list that was saved as a file instead. */
  read: 16,
  savedList: 17,
  /** It was saved before, and now gives something else, or is there no more. */
  changed: 18,
  gone: 19,
  /** A paper's page that gave no file, and was saved for its text. */
  savedNoPdf: 20,
  /** A page that could not be read or copied in time, and was saved as it was served. */
  unread: 21,
  /** A page that differs only in what its site's pages share; a link that an earlier check found gone. */
  refreshed: 22,
  goneBefore: 23,
};
const CAUSE_CODES: Record<Cause, number> = {
  noPicture: 26,
  notArchived: 27,
  notAList: 28,
  emptyList: 29,
  restricted: 30,
  tooLarge: 31,
  notFound: 32,
  forbidden: 33,
  status: 34,
  serverError: 35,
  refused: 36,
  rateLimited: 37,
  network: 38,
  timeout: 39,
  cut: 40,
  digest: 41,
  empty: 42,
  page: 43,
  signIn: 44,
  tooManyHops: 45,
  badRedirect: 46,
  certificate: 47,
  browserRefused: 48,
  skipped: 49,
  challenge: 50,
  disallowed: 51,
  internal: 52,
  local: 53,
  pointer: 54,
  quota: 55,
  tooDeep: 56,
  listFull: 57,
  message: 58,
  placeholder: 59,
  samePage: 60,
  noPdf: 61,
  outside: 62,
  crashes: 63,
  endless: 64,
  tooSlow: 65,
  maintenance: 66,
};
export const CODES: Record<LinkStatus, number> = { ...OTHER_CODES, ...CAUSE_CODES };

const STATUSES: LinkStatus[] = [];
for (const [status, code] of Object.entries(CODES)) STATUSES[code] = status as LinkStatus;

export const statusOf = (code: number): LinkStatus => STATUSES[code] ?? 'unstarted';

export const isFailure = (status: LinkStatus): status is Cause => status in CAUSE_CODES;

/** Those of a link that has given a file for the first time. */
export const FIRST_SAVES: readonly LinkStatus[] = [
  'saved',
  'savedPage',
  'savedListing',
  'savedList',
  'savedNoPdf',
  'unread',
  'unlisted',
  'partial',
  'shell',
];

/** Those of a link that is done, but short of what was asked for. */
export const WANTING: readonly LinkStatus[] = ['unlisted', 'partial', 'shell', 'beyond', 'savedNoPdf', 'unread'];

/** Those of a link that was only read on the way to others. */
export const STEPS: readonly LinkStatus[] = ['listing', 'read'];

export type Outcome = 'left' | 'done' | 'failed' | 'cancelled';

export function outcomeOf(status: LinkStatus): Outcome {
  if (status === 'unstarted' || status === 'started') return 'left';
  if (status === 'cancelled') return status;
  return isFailure(status) ? 'failed' : 'done';
}

/** How many distinct links have each outcome. */
export type Progress = Record<Outcome, number>;

export const noProgress = (): Progress => ({ left: 0, done: 0, failed: 0, cancelled: 0 });

export const totalOf = ({ left, done, failed, cancelled }: Progress): number => left + done + failed + cancelled;

export function addProgress(sum: Progress, more: Progress): void {
  sum.left += more.left;
  sum.done += more.done;
  sum.failed += more.failed;
  sum.cancelled += more.cancelled;
}
