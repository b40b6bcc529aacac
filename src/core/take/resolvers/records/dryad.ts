import * as v from 'valibot';
import { fitting, maybe, number, text } from '../../../base/json';
import { readDigest } from '../../../http/digest';
import { decodeName } from '../../../names/stated';
import { citationOf } from '../../../page/citation';
import type { Repository } from './repository';

const Href = v.object({ href: v.string() });
const Dataset = v.object({
  title: v.string(),
  identifier: text,
  publicationDate: text,
  authors: maybe(v.array(v.object({ lastName: text, firstName: text }))),
  _links: v.object({ 'stash:version': Href }),
});
const File = v.object({
  path: v.string(),
  size: number,
  status: text,
  digest: text,
  digestType: text,
  _links: v.object({ self: Href, 'stash:download': maybe(Href) }),
});
const Files = v.object({
  _links: v.object({ next: maybe(Href) }),
  _embedded: v.object({ 'stash:files': v.array(File) }),
});

export const dryad: Repository = {
  name: 'Dryad',
  apiFor({ origin, hostname, pathname }) {
    const [, doi] = /^(?:\/stash)?\/dataset\/(doi:.+?)\/?$/.exec(decodeName(pathname)) ?? [];
    return doi && /^(www\.)?datadryad\.org$/.test(hostname)
      ? `${origin}/api/v2/datasets/${encodeURIComponent(doi)}`
      : undefined;
  },
  read(json) {
    const [dataset, files] = [fitting(Dataset, json), fitting(Files, json)];
    if (dataset) {
      const authors = dataset.authors
        ?.map(({ lastName, firstName }) => [lastName, firstName].filter(Boolean).join(', '))
        .join(';');
      const citation = {
        ...citationOf(authors, dataset.publicationDate, dataset.title),
        doi: dataset.identifier?.replace(/^doi:/, ''),
      };
      return { citation, items: [], more: [`${dataset._links['stash:version'].href}/files`] };
    }
    return (
      files && {
        items: files._embedded['stash:files']
          .filter(({ status }) => status !== 'deleted')
          .map(({ path, size, digest = '', digestType = '', _links: { self, 'stash:download': download } }) => ({
            url: download?.href ?? `${self.href}/download`,
            name: path,
            size,
            checksum: readDigest(digestType, digest),
            isRestricted: !download,
          })),
        more: [files._links.next?.href],
      }
    );
  },
};
