import type { BatchSummary } from '../batch/record';
import type { QueueView } from '../queue/view';
import { batchRow, type BatchRow } from './batch-rows';
import { hostRow, linksByHost, standingOf, type HostRow, type ShownState } from './host-rows';
import { saveTroubles } from './needs';
import { stuckIn, stuckLinks } from './stuck';
import { forecasts } from './time-left';

/** How much of the state a page wants. */
export interface OverviewQuery {
  hosts: number;
  hostState?: ShownState;
  batches: number;
  /** Only this one. */
  batch?: number;
}

export interface Overview {
  now: number;
  hostCounts: Record<ShownState, number>;
  hosts: HostRow[];
  batchCount: number;
  batches: BatchRow[];
  linksLeft: number;
  isAllPaused: boolean;
  /** Set while no host answers. */
  outage?: { nextTryAt: number; hosts: number };
}

/** When there are more hosts than rows, the lowest get one. */
const URGENCY: Record<ShownState, number> = { needsYou: 0, deferred: 1, working: 2, paused: 3, inactive: 4 };
/** Rows keep their order within these groups, so that throttling moves nothing under the pointer. */
const GROUP: Record<ShownState, number> = { needsYou: 0, deferred: 1, working: 1, paused: 1, inactive: 2 };

/** `closed` are the batches that ended too long ago to be open. */
export function overview(
  queue: QueueView,
  closed: BatchSummary[],
  query: OverviewQuery,
  now: number,
  hidden: number[] = [],
  /** These come before others that have ended. */
  watched: number[] = [],
): Overview {
  const summaries = [...Array.from(queue.batches(), ({ summary }) => summary), ...closed].filter(
    ({ record }) => !hidden.includes(record.id) && record.id === (query.batch ?? record.id),
  );
  return {
    now,
    ...hostsPart(queue, query, now),
    batchCount: summaries.length,
    batches: batchRows(queue, summaries, query.batches, now, watched),
    linksLeft: linksLeft(queue),
    isAllPaused: queue.isAllPaused,
    outage: linksLeft(queue) > 0 ? queue.outage : undefined,
  };
}

export function linksLeft(queue: QueueView): number {
  let left = 0;
  for (const { table } of queue.batches()) left += table.progress.left;
  return left;
}

function hostsPart(queue: QueueView, query: OverviewQuery, now: number): Pick<Overview, 'hostCounts' | 'hosts'> {
  const ownLinks = linksByHost(queue);
  const hostCounts = { needsYou: 0, working: 0, deferred: 0, paused: 0, inactive: 0 };
  const candidates = [];
  for (const host of queue.hosts()) {
    const standing = standingOf(queue, host, now, ownLinks.get(host));
    const { state } = standing;
    // A penalty that still stands is news, though the host has nothing left.
    const place = state === 'inactive' && (host.record.pace.penalty?.until ?? 0) > now ? 'paused' : state;
    const wanted = (++hostCounts[state] <= query.hosts || place !== state) && state === (query.hostState ?? state);
    if (wanted) candidates.push({ host, standing, state: place, order: candidates.length });
  }
  const hosts = candidates
    .sort((a, b) => URGENCY[a.state] - URGENCY[b.state])
    .slice(0, query.hosts)
    .sort((a, b) => GROUP[a.state] - GROUP[b.state] || a.order - b.order)
    .map(({ host, standing }) => hostRow(queue, host, standing, now));
  return { hostCounts, hosts };
}

function batchRows(
  queue: QueueView,
  summaries: BatchSummary[],
  count: number,
  now: number,
  watched: number[],
): BatchRow[] {
  const stuck = stuckLinks(queue, now);
  const [ends, troubles] = [forecasts(queue, stuck, now), saveTroubles(queue)];
  const hasEnded = ({ record }: BatchSummary): number =>
    record.phase.is !== 'ended' ? 0 : watched.includes(record.id) ? 1 : 2;
  return summaries
    .sort((a, b) => hasEnded(a) - hasEnded(b) || b.record.id - a.record.id)
    .slice(0, count)
    .map(batchRow)
    .map((row) => ({
      ...row,
      state: row.state === 'fetching' && queue.isAllPaused ? ('paused' as const) : row.state,
      stuck: row.state === 'ended' ? [] : stuckIn(row.id, stuck),
      parked: queue.parkedIn(row.id),
      isGrowing: queue.batch(row.id)?.isGrowing ?? false,
      forecast: ends.get(row.id),
      trouble: troubles.get(row.id),
    }))
    .sort((a, b) => Number(troubles.has(b.id)) - Number(troubles.has(a.id)) || b.id - a.id);
}
