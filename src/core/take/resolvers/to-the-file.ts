import { fileBehind } from '../../lists/site-rules';
import type { Resolution, Resolver } from '../resolver';
import type { PageVisit } from '../visit';
import { citedFile } from './citation';
import { leadTo } from './lead';
import { viewedFile } from './viewer';

/** These take a link on from a page to its one file, the surest first. */
const STEPS: ((visit: PageVisit) => Resolution | undefined)[] = [
  citedFile,
  (visit) => leadTo(visit, 'file', fileBehind(visit.reply.url, visit.page.isSlight)),
  // A page that sends its reader on at once.
  (visit) => leadTo(visit, 'page', visit.page.refresh),
  viewedFile,
];

export const leadsOf = (visit: PageVisit): Resolution[] => STEPS.flatMap((step) => step(visit) ?? []);

export const toTheFile: Resolver = { readPage: (visit) => leadsOf(visit)[0] };
