// Asks a take's resolvers.
import { treatmentOf } from '../link/role';
import type { Resolution, Resolver } from './resolver';
import { drawing } from './resolvers/drawing';
import { everyLink } from './resolvers/every-link';
import { linkedFiles } from './resolvers/linked-files';
import { index, listing, savedListing } from './resolvers/listing';
import { lists, savedList } from './resolvers/lists/lists';
import { paper } from './resolvers/paper';
import { album, gallery, pictureViewer } from './resolvers/pictures';
import { records } from './resolvers/records/records';
import { sitemaps } from './resolvers/sitemaps';
import { toTheFile } from './resolvers/to-the-file';
import { wayback } from './resolvers/wayback';
import type { ResolverName } from './take';
import type { Asking, PageVisit, TextVisit, Visit } from './visit';

const RESOLVERS: Record<ResolverName, Resolver> = {
  records,
  lists,
  savedList,
  listing,
  index,
  savedListing,
  pictureViewer,
  album,
  gallery,
  linkedFiles,
  everyLink,
  sitemaps,
  toTheFile,
  paper,
  drawing,
};

const resolversFor = ({ link, take }: Asking): Resolver[] =>
  treatmentOf(link).isResolved ? [wayback, ...take.resolvers.map((name) => RESOLVERS[name])] : [];

function first(asking: Asking, ask: (resolver: Resolver) => Resolution | undefined): Resolution | undefined {
  for (const resolver of resolversFor(asking)) {
    const resolution = ask(resolver);
    if (resolution) return resolution;
  }
  return undefined;
}

export const needsWhole = (visit: Visit, start?: string): boolean =>
  resolversFor(visit).some((one) => one.needsWhole?.(visit, start));
export const resolveAddress = (asking: Asking, url: string): Resolution | undefined =>
  first(asking, (one) => one.readAddress?.(asking, url));
export const resolvePage = (visit: PageVisit): Resolution | undefined => first(visit, (one) => one.readPage?.(visit));
export const resolveText = (visit: TextVisit): Resolution | undefined => first(visit, (one) => one.readText?.(visit));
export const resolveRequest = (visit: Omit<Visit, 'reply'>, url: string): Resolution | undefined =>
  first(visit, (one) => one.readRequest?.(visit, url));
