import { isDown } from '../pace/health';
import { floorMs, gapMs, type PaceLimits, type Penalty } from '../pace/pace';
import { tightest, type QuotaWindow } from '../pace/quotas';
import type { HostRule } from '../pace/rules';
import { crawlDelayOf, type Host, type Reason } from '../queue/hosts';
import type { Ledger } from '../queue/ledger';
import { addProgress, noProgress, type Progress } from '../queue/marks';
import type { Hold, LiveLink } from '../queue/records';
import { barsInView, type Bar } from '../queue/traces';

/** A busy host passes through three of the scheduler's states with every file, so people are shown these. */
export const SHOWN_STATES = ['needsYou', 'working', 'deferred', 'paused', 'inactive'] as const;
export type ShownState = (typeof SHOWN_STATES)[number];

export type Standing =
  | { state: 'working' | 'paused' | 'inactive' }
  | { state: 'needsYou'; hold: Hold | 'saving' }
  | { state: 'deferred'; because: DeferredReason; until: number; status?: number };

export type DeferredReason = Exclude<Reason, 'gap' | 'funnel' | 'robots' | 'hold' | 'pause'> | 'backoff';

export interface HostRow {
  key: string;
  standing: Standing;
  progress: Progress;
  gapMs: number;
  floorMs: number;
  /** What sets its pace. */
  source: PaceLimits['source'] | 'learned';
  quota?: QuotaWindow;
  crawlDelayMs: number;
  rule?: HostRule;
  atOnce: number;
  bars: Bar[];
  running: number;
  lastFileAt?: number;
  /** One that stands, whatever the state. */
  penalty?: Penalty;
  pausedItself: boolean;
  /** The host whose queue its redirects are waiting in. */
  waitsFor?: string;
}

/** The links under way, by the host that lists them. */
export type LinksByHost = Map<Host, LiveLink[]>;

export function linksByHost(ledger: Ledger): LinksByHost {
  const found: LinksByHost = new Map();
  for (const link of ledger.links.values()) {
    const host = ledger.hostFor(ledger.laneFor(link.id).host);
    if (!found.get(host)?.push(link)) found.set(host, [link]);
  }
  return found;
}

export function standingOf(ledger: Ledger, host: Host, ownLinks: LiveLink[] = []): Standing {
  const { key, hold, paused } = host.record;
  const { is } = ledger.scheduler.stateOf(key, ledger.now);
  if (is === 'inactive' || is === 'unknown') return idleStanding(ledger, host, ownLinks);
  if (hold) return { state: 'needsYou', hold };
  return paused ? { state: 'paused' } : (deferral(ledger, host) ?? { state: 'working' });
}

export function hostRow(ledger: Ledger, host: Host, standing: Standing): HostRow {
  const { key, pace, quotas, robots, lastFileAt, paused } = host.record;
  const limits = ledger.limitsOf(host);
  const progress = noProgress();
  for (const lane of host.lanes) addProgress(progress, lane.progress);
  const { limit, wait } = ledger.gate(key);
  return {
    key,
    standing,
    progress,
    gapMs: gapMs(pace, limits),
    floorMs: floorMs(pace, limits),
    source:
      quotas.windows.length > 0 ? 'announced' : floorMs(pace, limits) > limits.minGapMs ? 'learned' : limits.source,
    quota: tightest(quotas),
    crawlDelayMs: crawlDelayOf(robots),
    rule: ledger.rules.find(key),
    atOnce: limit,
    bars: barsInView(host.bars, ledger.now),
    running: ledger.scheduler.runningOn(key),
    lastFileAt,
    penalty: pace.penalty && pace.penalty.until > ledger.now ? pace.penalty : undefined,
    pausedItself: paused,
    waitsFor: wait?.because === 'funnel' && wait.until > ledger.now ? ledger.funnels.targetOf(key) : undefined,
  };
}

function deferral(ledger: Ledger, { record }: Host): Standing | undefined {
  const { now, network } = ledger;
  const { key, pace, health } = record;
  if (network.isDown) return { state: 'deferred', because: 'offline', until: network.opensAt };

  const state = ledger.scheduler.stateOf(key, now);
  const wait = state.is === 'deferred' ? state : ledger.gate(key).wait;
  if (isDown(health)) return { state: 'deferred', because: 'down', until: wait?.until ?? now };
  if (!wait || wait.until <= now) return undefined;
  const { because, until } = wait;
  if (because === 'gap' || because === 'funnel' || because === 'robots' || because === 'hold' || because === 'pause')
    return undefined;
  return {
    state: 'deferred',
    because,
    until,
    status: because === 'penalty' ? pace.penalty?.status : pace.throttle?.status,
  };
}

/** A host with no request to make may still have links that are paused, being saved, or at another host. */
function idleStanding(ledger: Ledger, { lanes }: Host, ownLinks: LiveLink[]): Standing {
  const open = [...lanes].filter(({ progress }) => progress.left > 0);
  if (open.length === 0) return { state: 'inactive' };
  const stages = new Set(ownLinks.filter(({ id }) => ledger.batchFor(id).isGoing).map(({ stage }) => stage.is));
  if (stages.has('waiting') || stages.has('running') || stages.has('fetched')) return { state: 'working' };
  if (open.some(({ batch }) => batch.record.packing && !batch.record.hold)) return { state: 'working' };
  const held = stages.has('held') || open.some(({ batch }) => batch.record.hold);
  return held ? { state: 'needsYou', hold: 'saving' } : { state: 'paused' };
}
