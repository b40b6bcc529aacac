import browser from 'webextension-polyfill';
import type { BatchView } from '../../core/batch/batch';
import type { QueueView } from '../../core/queue/view';
import { hasNews } from '../../core/source/source';
import { batchRow } from '../../core/view/batch-rows';
import { needs, type Need } from '../../core/view/needs';
import { changesAddress } from '../../platform/library-page';
import { batchName, describeRun, describeTally } from '../../words/batches';
import { counted, line, t } from '../../words/catalog';
import { describeHold } from '../../words/hosts';

/** Shows one notification when a batch ends, and one when something comes to need the user. */
export class Notifier {
  #checkedAt: number;
  #known: Set<string>;

  /** What was so before the worker woke has been told already. */
  constructor(queue: QueueView, now: number) {
    this.#checkedAt = now;
    this.#known = new Set(needs(queue, now).map(keyOf));
  }

  /** Whether any batch has ended since the last check. */
  check(queue: QueueView, current: Need[], now: number): boolean {
    const fresh = current.filter((need) => !this.#known.has(keyOf(need)));
    const ended = [...queue.batches()].filter(({ phase }) => phase.is === 'ended' && phase.at > this.#checkedAt);
    this.#known = new Set(current.map(keyOf));
    this.#checkedAt = now;
    if (queue.settings.notify) this.#tell(ended, fresh, now);
    return ended.length > 0;
  }

  #tell(ended: BatchView[], fresh: Need[], now: number): void {
    for (const { id, options, summary } of ended) {
      const row = batchRow(summary);
      const { progress } = row;
      // Who cancels knows it, and a clicked link has its mark in the page.
      if (progress.cancelled > 0 || (options.clicked && progress.failed === 0)) continue;
      if (options.again?.isScheduled && !hasNews(row.news) && !(row.checkTrouble ?? row.missed)) continue;
      notify(
        row.news?.changed ? changesAddress(options.folder, summary.record.createdAt - now + Date.now()) : `batch-${id}`,
        t(progress.failed > 0 ? 'notifyShort' : 'notifyEnded', batchName(row)),
        row.news
          ? line(
              describeRun({ news: row.news, trouble: row.checkTrouble, missed: row.missed }),
              progress.failed > 0 && t('failedCount', progress.failed),
            )
          : describeTally(row),
      );
    }
    const [first] = fresh;
    if (!first) return;
    if ('host' in first)
      notify(
        'needs',
        t('notifyNeeds', fresh.length > 1 ? counted('hosts', fresh.length) : first.host),
        describeHold(first.hold),
      );
    else notify('needs', t('notifyNeeds', batchName(first)), t(`trouble_${first.trouble}`));
  }
}

const keyOf = (need: Need): string => ('host' in need ? need.host : `batch ${need.batch}`);

export function notify(id: string, title: string, message: string): void {
  browser.notifications.create(id, { type: 'basic', iconUrl: '/icons/128.png', title, message }).catch(console.warn);
}
