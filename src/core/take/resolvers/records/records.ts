// A dataset's address gives all its files.
import { parseJson } from '../../../base/json';
import type { Citation } from '../../../page/citation';
import type { Resolution, Resolver } from '../../resolver';
import { listAsked, type Asking, type PageVisit } from '../../visit';
import { citationIn } from '../citation';
import { leadToList, resolutionOf } from '../contents';
import { leadTo, mayFollow } from '../lead';
import { dataverse } from './dataverse';
import { dryad } from './dryad';
import { figshare } from './figshare';
import { github } from './github';
import { huggingFace } from './hugging-face';
import { internetArchive } from './internet-archive';
import { invenio } from './invenio';
import { osf } from './osf';
import type { Repository } from './repository';
import { datasetIn, readLinkset } from './standards';

/** By the name that a link stores. */
const REPOSITORIES: Record<string, Repository> = {
  invenio,
  dataverse,
  figshare,
  osf,
  dryad,
  huggingFace,
  internetArchive,
  github,
};
const LINKSET = 'linkset';

const readerOf = (asking: Asking): string => listAsked(asking)?.reader ?? '';
const isAsked = (asking: Asking): boolean => readerOf(asking) === LINKSET || readerOf(asking) in REPOSITORIES;
const mayRead = (asking: Asking): boolean => mayFollow(asking) && !listAsked(asking);

export const records: Resolver = {
  readAddress: (asking, url) => (mayRead(asking) ? toApi(url) : undefined),
  needsWhole: isAsked,
  readPage(visit) {
    if (isAsked(visit)) return visit.fault === 'signIn' ? undefined : { is: 'failure', cause: 'notAList' };
    return mayRead(visit) && visit.fault !== 'signIn'
      ? (toApi(visit.reply.url, visit) ?? byStandards(visit))
      : undefined;
  },
  readText(visit) {
    const { reply, text } = visit;
    const { start = reply.url, citation, otherwise } = listAsked(visit) ?? {};
    if (!isAsked(visit)) return undefined;
    const repository = REPOSITORIES[readerOf(visit)];
    const contents = repository
      ? repository.read(parseJson(text), reply, new URL(start))
      : readLinkset(text, reply.url, start);
    const [only = otherwise, another] = contents?.items.map(({ url }) => url) ?? [];
    // A paper is one file, and needs no folder.
    if (!repository && only && !another) return { is: 'lead', to: only, named: 'file', citation };
    return contents
      ? resolutionOf(visit, contents, { kind: 'record', service: repository?.name })
      : { is: 'failure', cause: 'notAList' };
  },
};

/** The name of the repository whose record an address is, where the address alone shows it. */
export const repositoryAt = (url: string): string | undefined =>
  Object.values(REPOSITORIES).find((repository) => repository.apiFor(new URL(url)))?.name;

function toApi(start: string, visit?: PageVisit): Resolution | undefined {
  const url = new URL(start);
  for (const [reader, repository] of Object.entries(REPOSITORIES)) {
    const api = repository.apiFor(url, visit?.page);
    if (api) return leadToList(api, { reader, start });
  }
  return undefined;
}

function byStandards(visit: PageVisit): Resolution | undefined {
  const { page, reply } = visit;
  const [dataset, tagged] = [datasetIn(page), citationIn(page)];
  const citation: Citation = dataset?.citation?.text
    ? dataset.citation
    : { ...tagged, text: tagged.text ?? (page.title.trim() || undefined) };
  const signposted = [...new Set(page.related('item'))].map((url) => ({ url }));
  const items = dataset && dataset.items.length >= signposted.length ? dataset.items : signposted;
  // A linkset is for when the items are too many for the page.
  const [linkset] = [...page.related(LINKSET, /json/), ...page.related(LINKSET)];
  if (linkset && items.length === 0)
    return leadToList(linkset, {
      reader: LINKSET,
      start: reply.url,
      citation,
      otherwise: page.resolve(page.metas.get('citation_pdf_url')),
    });
  if (items.length > 1 || (dataset && items.length > 0))
    return resolutionOf(visit, { citation, items }, { kind: 'record' });
  const lead = leadTo(visit, 'file', items[0]?.url && page.resolve(items[0].url));
  return lead?.is === 'lead' ? { ...lead, citation } : undefined;
}
