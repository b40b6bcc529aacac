import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { dateOf } from '../src/core/link/file-result';
import { outcomeOf, totalOf, WANTING } from '../src/core/link/status';
import { foundNothing, isStoppedByNofollow, type BatchRow } from '../src/core/view/batch-rows';
import type { LinkRow } from '../src/core/view/link-rows';
import type { Status } from '../src/protocol';
import { describeOutlook, describeRun, describeTally } from '../src/words/batches';
import { counted, line, t } from '../src/words/catalog';
import { describeHold, describeHost } from '../src/words/hosts';
import { describeLink } from '../src/words/links';
import { askFrom } from './extension';
import { setDate } from './folder';
import { print, Progress, say } from './terminal';

const POLL_MS = 200;
const MOST_LINES = 200;
const ROWS_AT_ONCE = 500;

/** A batch as the command sees it. `pathOf` gives the real path for one that the extension names. */
export interface Run {
  page: Page;
  id: number;
  pathOf: (path: string) => string;
  describeFullDisk: () => string | undefined;
}

async function statusOf({ page, id }: Run, hosts: number): Promise<Status & { batch: BatchRow }> {
  const status = await askFrom(page, 'status', { hosts, batches: 1, batch: id });
  const [batch] = status.batches;
  if (!batch) throw new Error(`Batch ${id} has gone`);
  return { ...status, batch };
}

/** Shows progress until the batch has ended, or all that is left of it needs the user. */
export async function follow(run: Run, signal: AbortSignal): Promise<BatchRow> {
  const progress = new Progress();
  try {
    for (; ; await sleep(POLL_MS, undefined, { signal })) {
      const { batch, hosts, hostCounts, storageWorks, now } = await statusOf(run, 5);
      const isStuck =
        batch.state !== 'writing' &&
        hostCounts.needsYou > 0 &&
        (batch.forecast === undefined || hostCounts.working + hostCounts.deferred === 0);
      if (batch.state === 'ended' || batch.state === 'held' || isStuck || !storageWorks) return batch;
      const [done, total] = [batch.progress.done, totalOf(batch.progress)];
      const waits = hosts
        .filter(({ standing }) => standing.state === 'deferred')
        .map((host) => `${host.key}: ${describeHost(host, now)}`);
      progress.show(done, total, [line(t('doneOf', done, total), describeOutlook(batch, now)), ...waits]);
    }
  } finally {
    progress.end();
  }
}

async function* rowsOf({ page, id }: Run): AsyncGenerator<LinkRow> {
  for (let from = 0, total = 1; from < total; from += ROWS_AT_ONCE) {
    const reply = await askFrom(page, 'rows', { batch: id, from, count: ROWS_AT_ONCE, filter: { withLeftOut: true } });
    total = reply.total;
    yield* reply.rows;
  }
}

export async function dateFiles(run: Run, { isArchive }: BatchRow): Promise<void> {
  for await (const { file, status } of isArchive ? [] : rowsOf(run))
    if (file && status !== 'unchanged') setDate(run.pathOf(file.path), dateOf(file));
}

const isWanting = ({ status }: LinkRow): boolean => outcomeOf(status) !== 'done' || WANTING.includes(status);

function describeTrouble(run: Run, { trouble, folder }: BatchRow): string {
  if (!trouble) return t('storageFailed');
  return /noAccess|askWhere/.test(trouble) ? `${run.pathOf(folder)} cannot be written.` : t(`trouble_${trouble}`);
}

/** Names what is missing, and the hosts that need the user. Returns whether all was saved. */
export async function summarise(run: Run, json: boolean): Promise<boolean> {
  const { batch, hosts, storageWorks, now } = await statusOf(run, MOST_LINES);
  const tell = json ? say : print;
  const missing = [];
  for await (const row of rowsOf(run)) {
    const { url, status, file, archive, unwritten } = row;
    const path = file && !unwritten && (archive ?? (batch.isArchive ? undefined : file.path));
    const result = {
      url,
      status,
      reason: row.reason,
      ok: !isWanting(row),
      path: path ? run.pathOf(path) : undefined,
      bytes: file?.size,
      sha256: file?.sha256,
    };
    if (json) print(JSON.stringify({ ...result, message: describeLink(row, now) }));
    if (isWanting(row)) missing.push(`${url}: ${describeLink(row, now)}`);
  }

  for (const { key, standing } of hosts)
    if (standing.state === 'needsYou')
      tell(`${key}: ${standing.at ? t('leadsTo', standing.at) : describeHold(standing.hold)}`);
  for (const text of missing.slice(0, MOST_LINES)) tell(text);
  if (missing.length > MOST_LINES) tell(t('problemsMore', missing.length - MOST_LINES));
  if (batch.trouble ?? !storageWorks) tell(run.describeFullDisk() ?? describeTrouble(run, batch));
  const { nofollowPage = 0, outside } = batch.leftOut;
  const unfollowed = isStoppedByNofollow(batch) ? nofollowPage : 0;
  if (unfollowed > 0) tell(`${t('nofollowNotice', counted('links', unfollowed))} --follow-all goes on.`);
  for (const { pattern, count } of outside && batch.isSite ? await askFrom(run.page, 'outside', { batch: run.id }) : [])
    tell(line(t('leftOutCount', count), `--also-include ${pattern}`));
  if (foundNothing(batch)) tell(describeOutlook(batch, now));
  // One that is stuck has no result either.
  const outcome =
    batch.state === 'ended'
      ? describeRun({ news: batch.news, trouble: batch.checkTrouble, missed: batch.missed })
      : t('couldNotCheck', t('state_needsYou'));
  tell(t('cliWhere', line(batch.news && outcome, describeTally(batch)), run.pathOf(batch.folder)));
  return missing.length + unfollowed === 0 && batch.state === 'ended' && !foundNothing(batch) && !batch.checkTrouble;
}
