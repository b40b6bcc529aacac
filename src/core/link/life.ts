// A link's life: its states, and the events that move it. An event that a state does not list leaves it as it is.
import { MAX_CRASHES } from '../base/limits';
import type { Cause, Failure } from '../http/failure';
import type { Capture, Hop } from '../http/hop';
import type { ThrottleEvent } from '../pace/throttle-event';
import { hostOf } from '../url/address';
import type { LeftOutReason } from './left-out';
import { failed, faulted, fromTheStart, rankBehind, refused, type Change, type Facts, type Fault } from './retries';
import type { SaveTrouble } from './save-trouble';
import { NO_TRIES, type Attempt, type Ending, type LinkState, type QueuedLink, type Tries } from './state';
import { isFailure, type LinkStatus } from './status';

export type LinkEvent =
  // From the user.
  | { on: 'pause' | 'resume' | 'retry' | 'saveAnyway' | 'allow' | 'takeAfterAll' }
  | { on: 'cancel'; as?: 'skipped' }
  | { on: 'next'; rank: number }
  // From the queue.
  | { on: 'start' | 'believed' | 'save' | 'gathered' | 'unpark' }
  /** Its host has failed it or is held, so it goes on to another of its addresses. */
  | { on: 'diverted'; from: string; to: string }
  /** Its page was taken from an open tab. */
  | { on: 'given'; capture: Capture }
  /** Its request gave nothing and is to be made again, at no cost. */
  | { on: 'interrupted' }
  /** It goes back for a fresh redirect: its own has waited too long, has run out, or led to a check that is passed. */
  | { on: 'stale' | 'expired' | 'reroute' }
  /** What it got was its host's doing, so it is queued again. */
  | { on: 'excused' }
  /** It goes first, to show whether what it got was its host's doing. */
  | { on: 'trial'; rank: number }
  | { on: 'failed'; failure: Failure }
  /** The worker has started again, and found this many bytes of its body. */
  | { on: 'woke'; staged: number }
  // From its request.
  | { on: 'redirected'; hop: Hop; to: string; rank: number }
  | { on: 'refused'; status: number; isDisguised?: boolean; throttle?: ThrottleEvent }
  | ({ on: 'faulted'; throttle?: ThrottleEvent } & Fault)
  | { on: 'delivered'; capture: Capture }
  | { on: 'doubted'; capture: Capture; sameAs?: number }
  // From its request or its output.
  | { on: 'done'; status: LinkStatus; reason?: LeftOutReason; ending?: Ending }
  | { on: 'troubled'; trouble: SaveTrouble }
  | { on: 'lost' | 'gather' | 'park' };

type Name = LinkEvent['on'];
type Moves<State> = {
  [On in Name]?: (link: QueuedLink<State>, event: LinkEvent & { on: On }, facts: Facts) => Change | false;
};

/** The failures that are Mosey's judgement, which the user may overrule. */
export const OVERRULABLE: ReadonlySet<LinkStatus> = new Set<Cause>([
  'page',
  'signIn',
  'empty',
  'digest',
  'disallowed',
  'pointer',
  'quota',
  'message',
  'placeholder',
  'samePage',
  'maintenance',
  'noPdf',
]);

/** Renewals count only while nothing else happens to a link. */
const unrenewed = (tries: Tries): Tries => ({ ...tries, stale: 0, expired: 0 });
const waiting: Change = { state: { is: 'waiting' } };
const restart = (_: unknown, __: unknown, facts: Facts): Change => ({ ...waiting, ...fromTheStart(facts) });
const fetched = ({ state: { capture } }: QueuedLink<{ capture: Capture }>): Change => ({
  state: { is: 'fetched', capture },
});
const cancelled = (status: LinkStatus = 'cancelled'): Change => ({ state: { is: 'ended', status } });
const excused = (link: QueuedLink, facts: Facts): Change => ({
  ...waiting,
  ...fromTheStart(facts),
  excused: true,
  // If it really has no file, it must not hold the host again, so others go first.
  rank: rankBehind({ ...link, host: facts.ownHost }, link.tries.setbacks, facts),
});

const diverted: Moves<LinkState>['diverted'] = ({ route }, { from, to }, { now }) => ({
  ...waiting,
  host: hostOf(to),
  route: {
    redirects: [
      ...(route?.redirects ?? []),
      { url: route?.url ?? from, at: 0, status: 0, headers: {}, unsent: true, toMirror: true },
    ],
    url: to,
    since: now,
  },
});

const ENDS: Moves<LinkState> = {
  cancel: (_, { as }) => cancelled(as),
  failed: (_, { failure }) => failed(failure),
};
const DONE: Moves<LinkState> = {
  done: (_, { status, reason, ending }) => ({ state: { is: 'ended', status, reason, ending } }),
};
const WAITS: Moves<LinkState> = {
  diverted,
  next: (_, { rank }) => ({ ...waiting, rank }),
  pause: () => ({ state: { is: 'paused' } }),
  start: () => ({ state: { is: 'running' }, throttle: undefined }),
};

const LIFE: { [Is in LinkState['is']]: Moves<LinkState & { is: Is }> } = {
  unstarted: { ...WAITS, ...ENDS, given: (_, { capture }) => ({ state: { is: 'fetched', capture } }) },
  waiting: {
    ...WAITS,
    ...ENDS,
    stale: ({ tries }, _, facts) => ({
      ...waiting,
      ...fromTheStart(facts),
      tries: { ...tries, stale: tries.stale + 1 },
    }),
    trial: (_, { rank }, facts) => ({ ...waiting, ...fromTheStart(facts), rank }),
    reroute: ({ state }, _, facts) => ({ state, ...fromTheStart(facts) }),
  },
  running: {
    pause: ({ tries }) => ({ state: { is: 'paused' }, tries: unrenewed(tries) }),
    ...ENDS,
    ...DONE,
    interrupted: ({ tries }) => ({ ...waiting, tries: unrenewed(tries) }),
    expired: ({ tries }, _, facts) => ({
      ...waiting,
      ...fromTheStart(facts),
      tries: { ...tries, expired: tries.expired + 1 },
    }),
    excused: (link, _, facts) => excused(link, facts),
    redirected: ({ route }, { hop, to, rank }, { now }) => ({
      ...waiting,
      rank,
      host: hostOf(to),
      route: { redirects: [...(route?.redirects ?? []), hop], url: to, since: now },
    }),
    // The address of a notice would only give the notice again.
    refused: (link, { status, isDisguised, throttle }, facts) =>
      refused(
        { ...link, ...(isDisguised && fromTheStart(facts)), throttle, tries: unrenewed(link.tries) },
        status,
        facts,
      ),
    faulted: (link, fault, facts) =>
      faulted({ ...link, throttle: fault.throttle, tries: unrenewed(link.tries) }, fault, facts),
    delivered: (_, { capture }, facts) => ({ state: { is: 'fetched', capture }, ...fromTheStart(facts) }),
    doubted: (_, { capture, sameAs }, facts) => ({
      state: { is: 'doubted', capture, sameAs },
      ...fromTheStart(facts),
    }),
    // It may be the very thing that ends the worker. One that gets further each time is not.
    woke({ tries }, { staged }) {
      const [crashes, reached] = staged > tries.reached ? [1, staged] : [tries.crashes + 1, tries.reached];
      return crashes >= MAX_CRASHES
        ? failed({ cause: 'crashes' })
        : { ...waiting, tries: { ...tries, crashes, reached } };
    },
  },
  paused: { resume: () => waiting, ...ENDS },
  doubted: { ...ENDS, believed: fetched, excused: (link, _, facts) => excused(link, facts) },
  fetched: { ...ENDS, save: ({ state }) => ({ state: { ...state, is: 'saving' } }) },
  saving: {
    cancel: ({ state }) => ({ state: { ...state, cancelled: true } }),
    failed: ENDS.failed,
    ...DONE,
    woke: ({ state }) => ({ state: { ...state, is: 'fetched' } }),
    interrupted: (link) => (link.state.cancelled ? cancelled() : fetched(link)),
    troubled: ({ state }, { trouble }) =>
      state.cancelled ? cancelled() : { state: { is: 'held', capture: state.capture, trouble } },
    gather: ({ state: { capture, cancelled: isCancelled } }) =>
      isCancelled ? cancelled() : { state: { is: 'gathering', capture } },
    park: ({ state: { capture, cancelled: isCancelled } }) =>
      isCancelled ? cancelled() : { state: { is: 'parked', capture } },
    lost: (link, event, facts) => (link.state.cancelled ? cancelled() : restart(link, event, facts)),
  },
  gathering: { ...ENDS, gathered: fetched, woke: fetched },
  parked: {
    ...ENDS,
    unpark: ({ state: { capture } }, _, { now }) => ({ state: { is: 'fetched', capture, unparkedAt: now } }),
  },
  held: { resume: fetched, ...ENDS },
  ended: {
    retry: ({ state }) =>
      (state.status === 'cancelled' || state.status === 'partial' || isFailure(state.status)) && {
        state: { is: 'unstarted' },
      },
    saveAnyway: ({ state }) => OVERRULABLE.has(state.status) && { ...waiting, asIs: true },
    allow: ({ state }) => state.status === 'local' && { state: { is: 'unstarted' } },
    takeAfterAll: ({ state }) => state.status === 'leftOut' && { state: { is: 'unstarted' } },
    excused: (link, _, facts) => isFailure(link.state.status) && excused(link, facts),
    trial: (link, { rank }, facts) => isFailure(link.state.status) && { ...excused(link, facts), rank },
    /** Its body has gone before its archive was written, or before another page wanted it. */
    lost: () => ({ state: { is: 'unstarted' } }),
  },
};

const ATTEMPTS_KEPT = 8;

/** The link after an event, or undefined if the event does not fit its state. `attempt` is the request that brought it. */
export function nextLink(link: QueuedLink, event: LinkEvent, facts: Facts, attempt?: Attempt): QueuedLink | undefined {
  const move = LIFE[link.state.is][event.on] as ((...all: unknown[]) => Change | false) | undefined;
  if (!move) return undefined;
  const next = afterAttempt(link, attempt);
  const change = move(next, event, facts);
  return change ? Object.assign(next, change) : undefined;
}

/** A copy. Every event of every link passes here, and naming each field is much faster than spreading. */
function afterAttempt(link: QueuedLink, attempt: Attempt | undefined): Record<keyof QueuedLink, unknown> & QueuedLink {
  const { id, state, host, rank, route, excused: isExcused, throttle, asIs } = link;
  const attempts = attempt ? [...link.attempts.slice(1 - ATTEMPTS_KEPT), attempt] : link.attempts;
  const tries = attempt && link.tries.crashes > 0 ? { ...link.tries, crashes: 0 } : link.tries;
  return { id, state, host, rank, route, attempts, tries, excused: isExcused, throttle, asIs };
}

/** A link of which only the status is kept. */
export function restingLink(id: number, status: LinkStatus, host: string, rank: number): QueuedLink {
  const state: LinkState = status === 'unstarted' ? { is: 'unstarted' } : { is: 'ended', status };
  return { id, state, host, rank, attempts: [], tries: NO_TRIES };
}

const ACTIONS = ['next', 'pause', 'resume', 'cancel', 'retry', 'saveAnyway', 'allow', 'takeAfterAll'] as const;
export type LinkAction = (typeof ACTIONS)[number];

/** What the user can do with a link. The panel's buttons and the queue both go by the table above. */
export function actionsFor(link: QueuedLink, facts: Facts): LinkAction[] {
  return ACTIONS.filter((on) => nextLink(link, { on, rank: 0 }, facts));
}
