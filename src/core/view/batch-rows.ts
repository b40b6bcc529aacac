import type { BatchSummary } from '../batch/record';
import type { Counts } from '../batch/table';
import type { SaveTrouble } from '../link/save-trouble';
import { FIRST_SAVES, noProgress, outcomeOf, STEPS, totalOf, type LinkStatus, type Progress } from '../link/status';
import type { CheckTrouble, News, Run } from '../source/source';
import { nameOfTake, takeOf, type TakeName } from '../take/takes';
import type { LinkFilter } from './link-rows';
import type { Stuck } from './stuck';
import type { Forecast } from './time-left';

export interface BatchRow {
  id: number;
  folder: string;
  state: 'fetching' | 'paused' | 'held' | 'writing' | 'ended';
  /** Rows in its list, repeats included. */
  size: number;
  progress: Progress;
  tally: Partial<Record<LinkStatus, number>>;
  leftOut: Counts['leftOut'];
  flagged: number;
  bytes: number;
  isArchive: boolean;
  /** Links that are fetched, and in no archive yet. */
  unwritten: number;
  /** Pages of a site that may be doubles of others, which the rest of the crawl will show. */
  parked: number;
  /** It is still finding pages, so its size is not known. */
  isGrowing: boolean;
  /** Its files lie by host and path, and for a folder, this is the page that opens them. */
  isSite: boolean;
  contents?: string;
  ranScripts: boolean;
  /** The paths of its archives, and whether any holds what should not be shared. */
  archives: string[];
  isPrivate: boolean;
  /** Whether it could still become an archive. */
  mayChangeFormat: boolean;
  take: TakeName;
  /** Whether it follows lists or pages to more links. */
  findsLinks: boolean;
  isFromArchive: boolean;
  /** It lies outside Downloads, in a folder that the user picked. */
  isInChosenFolder: boolean;
  /** For a batch that checks a source again. */
  news?: News;
  /** Why that check has no result. */
  checkTrouble?: CheckTrouble;
  /** How many of its source's items it could not check. */
  missed?: number;
  /** The size of the links that wait at a bound, as far as it is known. */
  bytesBeyond: number;
  /** Hosts that gave no file while they were asked without their cookies. */
  wantCookies: readonly string[];
  forecast?: Forecast;
  stuck: Stuck[];
  wasCancelled: boolean;
  /** Lists and pages that were only read on the way to its files. */
  steps: number;
  /** Why the batch, or some of its links, cannot be saved. */
  trouble?: SaveTrouble;
}

export function batchRow({ record, counts }: BatchSummary): BatchRow {
  const { id, options, phase, bytes, written, wantCookies } = record;
  const { size, parts, tally, leftOut, flagged, unwritten } = counts;
  const progress = noProgress();
  for (const [status, count] of Object.entries(tally))
    if (status !== 'leftOut') progress[outcomeOf(status as LinkStatus)] += count;
  const { news, trouble: checkTrouble, missed } = runOf({ record, counts });
  const isArchive = options.saveAs !== undefined;
  return {
    id,
    folder: options.folder,
    state: phase.is === 'writingHeld' ? 'held' : phase.is,
    size: size - parts,
    parked: 0,
    isGrowing: false,
    isSite: takeOf(options).layout === 'site',
    contents: written.findLast(({ contents }) => contents)?.contents,
    stuck: [],
    wasCancelled: record.cancelled,
    steps: STEPS.reduce((sum, status) => sum + (tally[status] ?? 0), 0),
    ranScripts: options.runScripts ?? false,
    progress,
    tally,
    leftOut,
    flagged,
    bytes,
    isArchive,
    unwritten,
    archives: written.flatMap(({ archive }) => archive?.path ?? []),
    isPrivate: written.some(({ isPrivate }) => isPrivate),
    mayChangeFormat: !isArchive && !('after' in phase),
    take: nameOfTake(options),
    findsLinks: takeOf(options).findsBy !== undefined,
    news,
    checkTrouble,
    missed,
    isInChosenFolder: options.destination !== undefined,
    isFromArchive: options.fromArchive ?? false,
    bytesBeyond: record.bytesBeyond ?? 0,
    wantCookies,
  };
}

/** How many of its links a filter shows. */
export function countOf({ tally, leftOut, progress, flagged, news, steps }: BatchRow, filter: LinkFilter): number {
  if ('reason' in filter) return leftOut[filter.reason] ?? 0;
  if ('status' in filter) return tally[filter.status] ?? 0;
  if ('outcome' in filter) return progress[filter.outcome] - (filter.outcome === 'done' ? steps : 0);
  return 'flagged' in filter ? flagged : 'isNew' in filter ? (news?.added ?? 0) : steps;
}

/** What a batch has come to, as a run of its source. */
export function runOf({
  record: { createdAt: at, options, cancelled, comparison },
  counts: { tally },
}: BatchSummary): Run {
  if (!options.again) return { at };
  const added = FIRST_SAVES.reduce((sum, status) => sum + (tally[status] ?? 0), 0);
  const { changed = 0, gone = 0, refreshed = 0 } = tally;
  return {
    at,
    news: { added, changed, gone, refreshed },
    trouble: cancelled ? 'cancelled' : comparison?.trouble,
    missed: comparison?.missed || undefined,
  };
}

/** Whether all that a batch has done was to read lists and pages. */
export const foundNothing = ({ state, progress, steps }: BatchRow): boolean =>
  state === 'ended' && totalOf(progress) === steps;

/** Whether `nofollow` has kept a crawl from much of its site. Most sites say it on a page or two. */
export const isStoppedByNofollow = ({ leftOut: { nofollowPage = 0 }, progress, steps }: BatchRow): boolean =>
  nofollowPage > 0 && 2 * nofollowPage >= progress.done - steps;
