// Files that list others.
import { treatmentOf } from '../../../link/role';
import { httpUrl } from '../../../url/address';
import type { Resolver } from '../../resolver';
import { listAsked, type Asking } from '../../visit';
import { leadToList, resolutionOf } from '../contents';
import { bucket } from './bucket';
import { checksums } from './checksums';
import { iiif } from './iiif';
import type { ListKind } from './list-kind';
import { feed, metalink, sitemap } from './xml-lists';

const KINDS: ListKind[] = [bucket, feed, sitemap, metalink, iiif, checksums];
const START_CHARACTERS = 8192;

const kindOf = (text: string, url: string): ListKind | undefined =>
  KINDS.find((one) => one.matches(text.slice(0, START_CHARACTERS), url));
/** What a list names is saved, even if it is a list itself. */
const mayRead = (asking: Asking): boolean => !treatmentOf(asking.link).isCrawled || listAsked(asking) !== undefined;

/** Such a file is saved, and its result offers what it lists. */
export const savedList: Resolver = {
  readText: ({ text, reply }) => kindOf(text, reply.url) && { is: 'list' },
};

export const lists: Resolver = {
  // Viewers such as Mirador and the Universal Viewer have their manifest in their query.
  readAddress(asking, address) {
    const query = mayRead(asking) && !listAsked(asking) ? new URL(address).searchParams : undefined;
    const manifest = httpUrl(query?.get('manifest') ?? query?.get('iiif-content') ?? '');
    return manifest && leadToList(manifest.href, { start: address });
  },
  needsWhole: (visit, start) =>
    start !== undefined && mayRead(visit) && (listAsked(visit) ?? kindOf(start, visit.reply.url)) !== undefined,
  readPage: (visit) => (listAsked(visit) && !visit.fault ? { is: 'failure', cause: 'notAList' } : undefined),
  readText(visit) {
    const { text, reply } = visit;
    const kind = kindOf(text, reply.url);
    if (!mayRead(visit)) return undefined;
    const contents = kind?.read(text, reply.url);
    if (kind && contents) return resolutionOf(visit, contents, { kind: kind.kind });
    return (kind ?? listAsked(visit)) ? { is: 'failure', cause: 'notAList' } : undefined;
  },
};
