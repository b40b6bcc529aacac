// What a source is known to have, and what a run makes of that.
import type { Cause } from '../http/failure';
import { identityOf, type Link } from '../link/link';
import { isFailure, outcomeOf, STEPS, type LinkStatus } from '../link/status';

/** One of a source's items, or a list that it was found in. */
export interface Member {
  url: string;
  identity?: string;
  /** The address of the page or list that last named it. */
  from?: string;
  /** It names others, and with `isStep`, that is all it does. */
  isList?: boolean;
  isStep?: boolean;
  /** The user has been told that it is gone. Its files stay. */
  isGone?: boolean;
}

/** By identity. */
export type Members = Map<string, Member>;

/** What a run has made of a link. `url` is where it ended, if it gave a file. */
export interface Seen {
  link: Link;
  status: LinkStatus;
  url?: string;
  /** Its last request got this status. */
  heard?: number;
}

export const membersOf = (all: Member[]): Members => new Map(all.map((one) => [one.identity ?? one.url, one]));

/** A run that failed or was cut short takes nothing away. */
export function addRun(members: Members, run: Seen[]): void {
  const finders = new Set(
    run.flatMap(({ link, status }) => (link.role === 'sitemap' || status === 'leftOut' ? [] : link.page?.url)),
  );
  for (const { link, status, url } of run) {
    const known = members.get(identityOf(link));
    const isStep = STEPS.includes(status);
    if (status === 'gone' && known) known.isGone = true;
    else if (link.role !== 'sitemap' && (isStep || url !== undefined || status === 'unchanged')) {
      const isList = isStep || known?.isList === true || finders.has(url ?? link.url);
      members.set(identityOf(link), {
        url: link.url,
        identity: link.identity,
        from: link.page?.url,
        isList: isList || undefined,
        isStep: isStep || undefined,
      });
    }
  }
}

/** The items that a run has not come upon. Anything may lie below a list that it could not read. */
export function goneFrom(members: Members, run: Seen[]): Member[] {
  const seen = new Set(run.map(({ link }) => identityOf(link)));
  const isUnread = ({ link, status, heard }: Seen): boolean =>
    (link.role === 'sitemap' && heard !== 200 && heard !== 304) ||
    status === 'beyond' ||
    (outcomeOf(status) !== 'done' && status !== 'notFound');
  const unread = run.filter(
    (one) => isUnread(one) && (/piece|sitemap/.test(one.link.role ?? '') || members.get(identityOf(one.link))?.isList),
  );
  const read = new Set(run.filter((one) => !isUnread(one)).flatMap(({ link, url }) => [link.url, url]));
  const isInSight = (member: Member, depth = 0): boolean => {
    if (unread.length === 0 || read.has(member.from ?? '')) return true;
    const finder = members.get(member.from ?? '');
    return (
      finder !== undefined &&
      !seen.has(finder.identity ?? finder.url) &&
      depth < MOST_DEPTH &&
      isInSight(finder, depth + 1)
    );
  };
  // An item moves from one page of a list to the next.
  if (unread.some(({ link }) => 'dryPages' in link || link.role === 'piece')) return [];
  return Array.from(members).flatMap(([key, one]) =>
    seen.has(key) || one.isGone || one.isStep || !isInSight(one) ? [] : one,
  );
}

const MOST_DEPTH = 1000;

/** Why each of a source's own members could not be checked. */
export const missedIn = (members: Members, run: Seen[]): Cause[] =>
  run.flatMap(({ link, status }) => (isFailure(status) && members.has(identityOf(link)) ? status : []));

/** Why a check has no result: a list that the user gave could not be read, or most of the source could not. */
export function troubleOf(members: Members, run: Seen[]): Cause | undefined {
  const given = run.filter(({ link }) => link.role === undefined);
  const [ofList] = missedIn(
    members,
    given.filter(({ link }) => members.get(identityOf(link))?.isList),
  );
  const [missed, known] = [missedIn(members, run), run.filter(({ link }) => members.has(identityOf(link)))];
  const [first] = given.map(({ status }) => status);
  const hasNone = given.every(({ status }) => isFailure(status)) && first && isFailure(first);
  return ofList ?? (hasNone ? first : 2 * missed.length > known.length ? missed[0] : undefined);
}
