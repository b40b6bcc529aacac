import { MAX_LEVELS } from '../../core/base/limits';
import type { BatchView } from '../../core/batch/batch';
import type { Answer } from '../../core/http/answer';
import type { Failure } from '../../core/http/failure';
import type { FileResult } from '../../core/link/file-result';
import { positionOf } from '../../core/link/id';
import { stampOf, wasFound, type Link } from '../../core/link/link';
import { outputTraits } from '../../core/output/formats';
import type { Fetch } from '../../core/queue/effects';
import type { QueueView } from '../../core/queue/view';
import { answerInstead } from '../../core/take/resolvers/answer';
import { listAsked } from '../../core/take/resolvers/contents';
import { resolveAddress } from '../../core/take/resolvers/resolvers';
import { findsLinks } from '../../core/take/visit';
import { suspicionOnTheWay } from '../../core/trust/doubt';
import { permitFor, type Grants } from '../../core/trust/request';
import { hostOf } from '../../core/url/address';
import { levelOf } from '../../core/url/tree';
import { standsFor, type SavedBefore } from '../outputs/saved-before';
import type { Job, Request } from './job';
import type { RobotsFiles } from './robots';

export interface Plan {
  job: Job;
  request: Request;
  grants: Grants;
}

const unsent = (failure: Failure): Answer => ({ kind: 'rejected', failure, unsent: true });

/** Works out what to send for a fetch, from its link, its batch, the trust rules, robots.txt and history. */
export class Planner {
  readonly #robots: RobotsFiles;
  readonly #savedBefore: SavedBefore;

  constructor(robots: RobotsFiles, savedBefore: SavedBefore) {
    this.#robots = robots;
    this.#savedBefore = savedBefore;
  }

  /** An answer, if nothing is to be sent. */
  async plan(queue: QueueView, fetch: Fetch, link: Link): Promise<Plan | Answer> {
    const { id, redirects, url = link.url } = fetch;
    const batch = queue.batchOf(id);
    const { record, options } = batch;
    const grants = { trustedHosts: record.trustedHosts, mayGoLocal: record.mayGoLocal.includes(positionOf(id)) };
    const permit = permitFor(link, redirects, url, grants);
    if (!permit) return unsent({ cause: 'local', url });

    const isInsisted = batch.table.has(positionOf(id), 'insisted');
    const suspicion = isInsisted ? undefined : suspicionOnTheWay(link, redirects, url);
    if (suspicion === 'action') return { kind: 'passed', as: 'leftOut', why: suspicion, status: 0, unsent: true };
    if (suspicion) Object.assign(permit, { cookies: false, authorization: undefined });

    const asking = { link, choices: options, redirects };
    const instead = resolveAddress(asking, url);
    if (instead) return answerInstead(instead, asking, url);
    if (link.root !== undefined && levelOf(link) > MAX_LEVELS) return unsent({ cause: 'tooDeep' });
    const list = listAsked(asking);
    const isCrawled = (wasFound(link) && !list?.reader) || (link.part !== undefined && findsLinks(options));
    const heedsRobots = isCrawled ? !options.ignoreRobots : queue.settings.skipDisallowed;
    if (heedsRobots && !fetch.asIs && !(await this.#robots.allows(url))) return unsent({ cause: 'disallowed' });
    // A list that was once saved as a file must be read all the same.
    const isList = list !== undefined || (findsLinks(options) && !wasFound(link));
    const earlier = isList ? undefined : await this.#earlier(batch, link);
    const isAsListed = stampOf(link) !== undefined && stampOf(link) === earlier?.stamp;
    if (earlier && (options.savedBefore === 'skip' || isAsListed))
      return { kind: 'unchanged', status: earlier.status, file: earlier, unsent: true };

    const { authorization, referer } = permit;
    const cookies = permit.cookies ? (queue.host(hostOf(url))?.record.cleared ? 'partitioned' : 'ordinary') : 'none';
    const { recordsAll } = outputTraits(options, queue.settings);
    const job: Job = {
      ...fetch,
      link,
      choices: options,
      earlier,
      recordsAll,
      isInsisted,
      isDoubtful: suspicion !== undefined,
    };
    const headers: Request['headers'] = authorization ? { authorization } : {};
    return { job, grants, request: { url, headers, cookies, container: options.container, referer } };
  }

  async #earlier(batch: BatchView, link: Link): Promise<FileResult | undefined> {
    const { checksum } = link;
    const file = await this.#savedBefore.find(batch, link);
    // A page that was saved before must be read for its links all the same.
    const isRead =
      findsLinks(batch.options) &&
      (batch.options.take !== 'listed' || (link.root !== undefined && link.stamp === undefined));
    if (!file || (isRead && file.type === 'text/html') || !standsFor(file, link, batch.options)) return undefined;
    // A 304 could not show that the earlier file has the checksum which the list states now.
    return checksum && checksum.hex !== file.sha256 ? { ...file, etag: undefined, lastModified: undefined } : file;
  }
}
