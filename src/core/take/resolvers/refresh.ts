import type { Resolver } from '../visit';
import { leadTo } from './lead';

/** A page that sends its reader on at once. */
export const refresh: Resolver = { readPage: (visit) => leadTo(visit, 'page', visit.page.refresh) };
