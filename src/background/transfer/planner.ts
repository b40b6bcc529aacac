import type { BatchView } from '../../core/batch/batch';
import type { Answer } from '../../core/link/answer';
import { positionOf } from '../../core/link/id';
import type { Link } from '../../core/link/link';
import { outputTraits } from '../../core/output/formats';
import type { Fetch } from '../../core/queue/effects';
import { QueueView } from '../../core/queue/view';
import { admitRequest } from '../../core/take/admit';
import { answerUnasked, answerUnsent } from '../../core/take/conclude';
import { takeOf } from '../../core/take/takes';
import type { Asking } from '../../core/take/visit';
import type { Grants } from '../../core/trust/request';
import { hostOf, withoutFragment } from '../../core/url/address';
import { routeOf } from '../../core/url/route';
import { Recall } from '../sources/recall';
import type { Job, Sender } from './job';
import { RobotsFiles } from './robots';

/** A request as its batch, or an errand, wants it. */
export interface Wish {
  asking: Asking;
  url: string;
  grants: Grants;
  container?: string;
  batch?: BatchView;
}

export function wishOf(
  batch: BatchView,
  link: Link,
  { id, redirects, url = withoutFragment(link.url), asIs }: Fetch,
): Wish {
  const [{ record, options, table }, position] = [batch, positionOf(id)];
  return {
    asking: {
      link,
      take: takeOf(options),
      choices: options,
      redirects,
      asIs,
      isInsisted: table.has(position, 'insisted'),
    },
    url,
    grants: { trustedHosts: record.trustedHosts, mayGoLocal: record.mayGoLocal.includes(position) },
    container: options.container,
    batch,
  };
}

/** Gathers what the core must know to say what is sent: robots.txt, and what the link gave before. */
export class Planner {
  readonly #robots: RobotsFiles;
  readonly #recall: Recall;
  readonly #tabs: Sender;

  constructor(robots: RobotsFiles, recall: Recall, tabs: Sender) {
    this.#tabs = tabs;
    this.#robots = robots;
    this.#recall = recall;
  }

  /** An answer, if nothing is to be sent. */
  async plan(queue: QueueView, { asking, url, grants, container, batch }: Wish): Promise<Omit<Job, 'id'> | Answer> {
    const { settings } = queue;
    const instead = answerUnasked(asking, url);
    if (instead) return instead;
    const { rules, sitemaps } = await this.#robots.at(url);
    const permit = admitRequest(asking, url, {
      grants,
      robots: rules,
      skipDisallowed: settings.skipDisallowed,
    });
    if ('kind' in permit) return permit;

    const known = batch && (await this.#recall.of(batch, asking));
    if (known && 'kind' in known) return known;

    const { authorization, referer, isDoubtful } = permit;
    const cookies = permit.cookies ? (queue.host(hostOf(url))?.record.cleared ? 'partitioned' : 'ordinary') : 'none';
    const recordsAll = batch && outputTraits(batch.options, settings).recordsAll;
    const visit = {
      ...asking,
      hadCookies: permit.cookies,
      isDoubtful,
      recordsAll,
      sitemaps: asking.link.role === undefined ? sitemaps : undefined,
      mayDrawUnseen: asking.choices.runScripts && this.#tabs.keepsToPages,
    };
    return (
      answerUnsent(visit, url) ?? {
        asking: visit,
        request: {
          url,
          headers: authorization ? { authorization } : {},
          cookies,
          container,
          referer,
          route: routeOf(asking.link.url),
        },
        ...known,
      }
    );
  }
}
