import type { BatchView } from '../batch/batch';
import type { Failure } from '../http/failure';
import type { FileResult } from '../link/file-result';
import type { LeftOutReason } from '../link/left-out';
import type { LinkAction } from '../link/life';
import type { PartsReport } from '../link/parts-report';
import type { SaveTrouble } from '../link/save-trouble';
import type { ActiveState, Attempt, Result } from '../link/state';
import { FIRST_SAVES, isFailure, outcomeOf, STEPS, type LinkStatus, type Outcome } from '../link/status';
import type { QueueView } from '../queue/view';

export type LinkFilter =
  | { outcome: Outcome }
  | { status: LinkStatus }
  | { reason: LeftOutReason }
  | { flagged: true }
  | { isNew: true }
  | { isStep: true }
  | { withLeftOut: true };

/** How far a running transfer has got. */
export interface Transferred {
  bytes: number;
  total?: number;
  bytesPerSecond: number;
}

export type ShownFile = Pick<
  FileResult,
  'path' | 'url' | 'via' | 'size' | 'sha256' | 'asIs' | 'archivedOn' | 'lastModified' | 'fetchedAt' | 'older'
>;

export interface LinkRow {
  position: number;
  /** The link whose result this row shows: itself, or for a repeat, its first occurrence. */
  id: number;
  isRepeat: boolean;
  url: string;
  status: LinkStatus;
  /** Why it was left out. */
  reason?: LeftOutReason;
  /** While it is under way. */
  stage?: Exclude<ActiveState['is'], 'saving'>;
  actions: LinkAction[];
  retryAt?: number;
  trouble?: SaveTrouble;
  transferred?: Transferred;
  /** Its host's robots.txt asks crawlers to leave it alone. */
  disallowed?: boolean;
  attempts: Attempt[];
  flagged: boolean;
  /** It is fetched, and waits to go into its archive. */
  unwritten: boolean;
  /** The archive that holds it. */
  archive?: string;
  file?: ShownFile;
  parts?: PartsReport;
  failure?: Failure;
}

/** Steps on the way, and what was left out, show only when they are asked for. */
export function matches({ table }: BatchView, position: number, filter: LinkFilter | undefined): boolean {
  const status = table.statusAt(table.original(position));
  if (STEPS.includes(status) !== (filter !== undefined && 'isStep' in filter)) return false;
  if (status === 'leftOut' && (!filter || 'outcome' in filter)) return false;
  if (!filter || 'isStep' in filter || 'withLeftOut' in filter) return true;
  if ('flagged' in filter) return table.has(table.original(position), 'flagged');
  if ('reason' in filter) return table.reasonAt(table.original(position)) === filter.reason;
  if ('isNew' in filter) return FIRST_SAVES.includes(status);
  return 'status' in filter ? status === filter.status : outcomeOf(status) === filter.outcome;
}

/** `result` is what the store holds for the link, which may be from before a retry. */
export function linkRow(
  queue: QueueView,
  batch: BatchView,
  position: number,
  url: string,
  result: Result | undefined,
): LinkRow {
  const { table } = batch;
  const original = table.original(position);
  const [id, status] = [batch.idAt(original), table.statusAt(original)];
  const active = queue.link(id);
  const row: LinkRow = {
    position,
    id,
    isRepeat: original !== position,
    url,
    status,
    reason: table.reasonAt(original),
    actions: queue.actionsFor(id),
    flagged: table.has(original, 'flagged'),
    unwritten: table.has(original, 'unwritten'),
    attempts: (active ?? result)?.attempts ?? [],
  };

  if (active) {
    const { state } = active;
    row.stage = state.is === 'saving' ? 'fetched' : state.is;
    if (state.is === 'waiting') row.retryAt = state.notBefore;
    if (state.is === 'held') row.trouble = state.trouble;
  } else if (isFailure(status)) {
    row.failure = result?.failure?.cause === status ? result.failure : { cause: status };
    if (status === 'rateLimited') row.failure.until ??= queue.host(queue.laneOf(id).host)?.record.pace.penalty?.until;
  } else if (outcomeOf(status) === 'done' && result?.file) {
    const { path, via, size, sha256, asIs, archivedOn, lastModified, fetchedAt, older } = result.file;
    row.parts = result.file.copy?.parts;
    row.archive = batch.record.written[result.archive ?? -1]?.archive?.path;
    row.file = { path, url: result.file.url, via, size, sha256, asIs, archivedOn, lastModified, fetchedAt, older };
  }
  return row;
}
