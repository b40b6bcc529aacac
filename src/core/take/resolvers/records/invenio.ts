// Zenodo, and InvenioRDM on any host. Zenodo answers in an older form of its own.
import * as v from 'valibot';
import { fitting, maybe, number, text } from '../../../base/json';
import { readChecksum } from '../../../http/digest';
import { citationOf } from '../../../page/citation';
import type { Item } from '../contents';
import { encodePath, type Repository } from './repository';

const File = v.object({ key: v.string(), size: number, checksum: text });
const Entry = v.object({
  id: v.union([v.string(), v.number()]),
  doi: text,
  metadata: v.object({
    title: text,
    publication_date: text,
    access_right: text,
    creators: maybe(v.array(v.object({ name: text, person_or_org: maybe(v.object({ name: text })) }))),
  }),
  access: maybe(v.object({ files: text })),
  files: v.optional(
    v.union([
      v.array(File),
      v.object({ enabled: maybe(v.boolean()), entries: v.optional(v.record(v.string(), File)) }),
    ]),
    [],
  ),
});
const Files = v.object({ entries: v.array(File) });

export const invenio: Repository = {
  name: 'Zenodo',
  apiFor({ origin, hostname, pathname }, page) {
    const [, id] = /^\/(?:records?\/|doi\/10\.\d+\/zenodo\.)([\w-]+)\/?$/.exec(pathname) ?? [];
    const isOne =
      /^(www\.|sandbox\.)?zenodo\.org$/.test(hostname) || /invenio/i.test(page?.metas.get('generator') ?? '');
    return id && isOne ? `${origin}/api/records/${id}` : undefined;
  },
  read(json, { url }) {
    const base = url
      .split('?', 1)
      .join()
      .replace(/\/files$/, '');
    const itemsOf = (files: v.InferOutput<typeof File>[]): Item[] =>
      files.map(({ key, size, checksum = '' }) => ({
        url: `${base}/files/${encodePath(key)}/content`,
        name: key,
        size,
        checksum: readChecksum(checksum),
      }));
    const [record, listed] = [fitting(Entry, json), fitting(Files, json)];
    if (!record) return listed && { items: itemsOf(listed.entries) };

    const { metadata, files, access, doi } = record;
    const authors = metadata.creators?.map((one) => one.name ?? one.person_or_org?.name).join(';');
    const isRestricted = (access?.files ?? metadata.access_right ?? 'open').search(/open|public/) < 0;
    const entries = Array.isArray(files) ? files : Object.values(files.entries ?? {});
    // Older releases name the files only in a list of their own.
    const isElsewhere = !Array.isArray(files) && files.enabled && !files.entries && !isRestricted;
    const citation = { ...citationOf(authors, metadata.publication_date, metadata.title), doi };
    return { citation, items: itemsOf(entries), more: isElsewhere ? [`${base}/files`] : [], isRestricted };
  },
};
