import { isRecopying, type BatchView } from '../../core/batch/batch';
import { DAY } from '../../core/base/time';
import type { FileResult } from '../../core/link/file-result';
import { stampOf } from '../../core/link/link';
import { liesIn } from '../../core/output/template';
import {
  asProbe,
  inCheck,
  isAsListed,
  marksOf,
  mayHaveEarlier,
  mayHaveLinks,
  standIn,
} from '../../core/source/compare';
import { keyOf } from '../../core/take/key';
import type { Admitted, Answer } from '../../core/link/answer';
import type { Asking } from '../../core/take/visit';
import { SavedBefore } from '../outputs/saved-before';
import { Store } from '../store/store';
import { Crawls } from '../transfer/crawls';
import type { Job } from '../transfer/job';
import { asRead, readingOf, serves } from '../../core/source/reading';
import { Items, type Holdings } from './items';

interface Ports {
  store: Store;
  savedBefore: SavedBefore;
  items: Items;
  crawls: Crawls;
}

/** A sitemap's clock, and its zone, may differ from ours. */
const DATE_SLACK_MS = DAY;

/** Brings what a source knows of a link to its request, and to its answer. */
export class Recall {
  readonly #ports: Ports;

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  /** An answer, if the link need not be asked at all. */
  async of(batch: BatchView, asking: Asking): Promise<Pick<Job, 'earlier' | 'ifSame'> | Answer> {
    const { link } = asking;
    if (link.role === 'part')
      return { ifSame: link.was && { validators: link.was, answer: { kind: 'passed', as: 'read', status: 304 } } };
    if (isRecopying(batch)) return {};
    const { savedBefore, store } = this.#ports;
    const { again, savedBefore: choice } = batch.options;
    const file =
      mayHaveEarlier(asking) || asking.take.layout === 'site' ? await savedBefore.find(batch, link) : undefined;
    const earlier = file && standIn(file, asking);
    if (earlier && !mayHaveLinks(earlier, asking)) {
      const same = { kind: 'unchanged', status: 304, file: { ...earlier, ...marksOf(link) } } as const;
      if (choice === 'skip' || isAsListed(earlier, link)) return { ...same, status: earlier.status, unsent: true };
      return { earlier, ifSame: { validators: earlier, answer: same } };
    }
    const reading = again && asking.take.findsBy && (await store.sources.reading(again.source, link.url));
    if (!reading || !serves(reading, asking, earlier)) return { earlier };
    if (earlier && (await this.#isDatedBefore(batch, asking, earlier))) return asRead(reading, asking, earlier, true);
    return { earlier, ifSame: { validators: reading, answer: asRead(reading, asking, earlier) } };
  }

  /** A link's answer as its source sees it. What it names is remembered. */
  async judge(batch: BatchView, asking: Asking, given: Answer): Promise<Answer> {
    const [{ link, take }, { again }] = [asking, batch.options];
    if (link.role === 'part') return link.was ? asProbe(given, link.was) : given;
    const known = await this.#ports.items.of(batch);
    const answer = known ? inCheck(given, asking, known.members, known.fileOf(link) !== undefined) : given;
    const reading = readingOf(answer, asking, take.layout === 'site');
    // Without it, the next check only fetches more.
    if (reading)
      this.#ports.store.sources
        .putReading({ source: again?.source ?? batch.id, link: link.url, reading })
        .catch(console.warn);
    return known && answer.finds
      ? { ...answer, finds: await Promise.all(answer.finds.map((find) => this.#marked(batch, asking, known, find))) }
      : answer;
  }

  /** A file whose list shows that it is as it was does not go through the queue. */
  async #marked(batch: BatchView, { take, choices }: Asking, known: Holdings, find: Admitted): Promise<Admitted> {
    const { link, startsAs } = find;
    const asking = { link, take, choices, redirects: [] };
    const file = !startsAs && stampOf(link) !== undefined && mayHaveEarlier(asking) && known.fileOf(link);
    const isSame =
      file &&
      !file.copy &&
      standIn(file, asking) === file &&
      isAsListed(file, link) &&
      !mayHaveLinks(file, asking) &&
      liesIn(batch.options, link, file.path);
    return isSame && (await this.#ports.savedBefore.isStillThere(batch, file))
      ? { ...find, startsAs: 'unchanged' }
      : find;
  }

  /** A change of the start page may be one of all pages' menus, which no sitemap dates. */
  async #isDatedBefore(batch: BatchView, { link, take }: Asking, { fetchedAt }: FileResult): Promise<boolean> {
    if (!batch.options.again?.trustsDates || link.role !== 'crawled' || batch.table.statusAt(0) !== 'unchanged')
      return false;
    const date = (await this.#ports.crawls.evidenceOf(batch))?.dates.get(keyOf(link, take));
    return date !== undefined && date < fetchedAt - DATE_SLACK_MS;
  }
}
