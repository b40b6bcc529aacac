import type { Expectation } from '../../http/body';
import { targetOf } from '../../http/sign-in';
import { namesAPage } from '../../names/endings';
import { isWikiPage } from '../../url/crawl';
import type { Asking, PageVisit, Resolution, Resolver, TextVisit, Visit } from '../visit';
import { citation } from './citation';
import { drawing } from './drawing';
import { linkedFiles, onlyFiles } from './linked-files';
import { listing, savedListing } from './listing';
import { lists } from './lists/lists';
import { paper } from './paper';
import { album, pictureViewer } from './pictures';
import { records } from './records/records';
import { refresh } from './refresh';
import { site } from './site';
import { fileBehind, siteRules } from './site-rules';
import { viewer } from './viewer';
import { wayback } from './wayback';

/** These take a link on from a page to its one file. */
const TO_THE_FILE = [citation, siteRules, refresh, viewer];

/** The first that has something to say decides. */
const RESOLVERS: Resolver[] = [
  wayback,
  records,
  lists,
  listing,
  pictureViewer,
  album,
  linkedFiles(TO_THE_FILE),
  ...TO_THE_FILE,
  onlyFiles,
  paper,
  drawing,
  site,
  savedListing,
];

const resolversFor = ({ link }: Asking): Resolver[] => (link.part || link.isFile ? [] : RESOLVERS);

function first(asking: Asking, ask: (resolver: Resolver) => Resolution | undefined): Resolution | undefined {
  for (const resolver of resolversFor(asking)) {
    const resolution = ask(resolver);
    if (resolution && !(resolution.is === 'leftOut' && asking.isInsisted)) return resolution;
  }
  return undefined;
}

export const needsWhole = (visit: Visit, start?: string): boolean =>
  resolversFor(visit).some((one) => one.needsWhole?.(visit, start));
export const resolveAddress = (asking: Asking, url: string): Resolution | undefined =>
  first(asking, (one) => one.readAddress?.(asking, url));
export const resolveHead = (visit: Visit): Resolution | undefined => first(visit, (one) => one.readHead?.(visit));
export const resolvePage = (visit: PageVisit): Resolution | undefined => first(visit, (one) => one.readPage?.(visit));
export const resolveText = (visit: TextVisit): Resolution | undefined => first(visit, (one) => one.readText?.(visit));

/** Whether an address is for a file, though its name need not say so. */
export const promisesFile = (url: string): boolean => RESOLVERS.some((one) => one.promisesFile?.(targetOf(url)));

export function wantsOf({ link, choices, redirects }: Visit): Expectation['wants'] {
  if (link.part) return link.part === 'frame' ? 'frame' : 'part';
  if (link.root !== undefined || (link.isFile && namesAPage(link.name ?? ''))) return 'entry';
  if (link.isFile) return 'file';
  if (choices.take === 'site' && isWikiPage(link.url)) return 'page';
  if (choices.keepPages) return fileBehind(link.url) === undefined ? undefined : 'page';
  const isPromised = link.listed !== undefined || promisesFile(link.url);
  return isPromised || redirects.some(({ named }) => named === 'file') ? 'file' : undefined;
}
