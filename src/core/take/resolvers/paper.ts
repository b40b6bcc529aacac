import { isPaper } from '../../http/body';
import { targetOf } from '../../http/sign-in';
import { isDoiHost } from '../../lists/papers';
import { promiseOf } from '../../names/endings';
import { urlName } from '../../names/stated';
import { hostOf } from '../../url/address';
import type { Resolver } from '../resolver';
import { mayFollow } from './lead';

const isDoi = (url: string): boolean => isDoiHost(hostOf(url));

/** In letters of running text. */
const PROSE = { abstract: 250, essay: 4000 };
const PUBLISHED = [
  'citation_doi',
  'citation_journal_title',
  'citation_conference_title',
  'prism.doi',
  'bepress_citation_title',
  'eprints.title',
];

/** A paper's page that led to no file is a result of its own. */
export const paper: Resolver = {
  readPage(visit) {
    const { link, redirects, reply, page, fault = 'page' } = visit;
    const namedItsFile = redirects.some(({ url, named }) => named === 'file' && url === reply.url);
    // A slight page behind a DOI is more likely a notice.
    const isItsPage = isPaper(page) || namedItsFile || (isDoi(targetOf(link.url)) && !page.isSlight);
    if (!isItsPage || fault !== 'page' || !mayFollow(visit)) return undefined;
    if (page.prose < PROSE.abstract || promiseOf(urlName(link.url))) return { is: 'failure', cause: 'noPdf' };
    // Essays and news have citation tags too, but no journal, or more to say than an abstract does.
    const isAskedFor = namedItsFile || visit.fault !== undefined || link.author !== undefined;
    const isAnAbstract = page.prose < PROSE.essay && PUBLISHED.some((name) => page.metas.has(name));
    return isAskedFor || isAnAbstract ? { is: 'paperless' } : undefined;
  },
};
