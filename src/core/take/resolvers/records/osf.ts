// Projects, their storage providers, folders and components are all pages of one JSON:API.
import * as v from 'valibot';
import { fitting, listOf, maybe, number, text } from '../../../base/json';
import { readDigest } from '../../../http/digest';
import { citationOf } from '../../../page/citation';
import { onHost, type Repository } from './repository';

const Related = maybe(v.object({ links: v.object({ related: v.object({ href: v.string() }) }) }));
const Resource = v.object({
  type: v.string(),
  attributes: v.object({
    title: text,
    date_created: text,
    kind: text,
    name: text,
    materialized_path: text,
    size: number,
    extra: maybe(v.object({ hashes: v.object({ sha256: text, md5: text }) })),
  }),
  relationships: maybe(v.object({ files: Related, children: Related })),
  links: maybe(v.object({ download: text, self: text })),
});
const Reply = v.object({ data: v.union([v.array(Resource), Resource]), links: maybe(v.object({ next: text })) });

export const osf: Repository = {
  name: 'OSF',
  apiFor(url) {
    const [, id] = /^\/([a-z\d]{5})(\/(files(\/osfstorage)?|overview))?\/?$/.exec(url.pathname) ?? [];
    const key = url.searchParams.get('view_only');
    const isOne = id && url.hostname === 'osf.io' && !/^(login|users|donate|search)$/.test(id);
    return isOne
      ? onHost(url, 'api.osf.io', `/v2/guids/${id}/${key ? `?view_only=${encodeURIComponent(key)}` : ''}`)
      : undefined;
  },
  read(json) {
    const reply = fitting(Reply, json);
    if (!reply) return undefined;
    const all = listOf(reply.data) as v.InferOutput<typeof Resource>[];
    const own = Array.isArray(reply.data) ? undefined : reply.data;
    const components = all.filter((one) => one !== own && one.type !== 'files');
    const holders = all.filter((one) => !components.includes(one) && one.attributes.kind !== 'file');
    return {
      citation: own?.attributes.title ? citationOf('', own.attributes.date_created, own.attributes.title) : undefined,
      items: all.flatMap(({ attributes: { kind, name, materialized_path: path = name, size, extra }, links }) => {
        const checksum = readDigest('sha256', extra?.hashes.sha256 ?? '') ?? readDigest('md5', extra?.hashes.md5 ?? '');
        return kind === 'file' && links?.download
          ? { url: links.download, name: path?.replace(/^\//, ''), size, checksum }
          : [];
      }),
      more: [
        reply.links?.next,
        ...holders.flatMap(({ relationships: to }) => [
          to?.files?.links.related.href,
          to?.children?.links.related.href,
        ]),
      ],
      inner: components.flatMap(({ links }) => links?.self ?? []),
    };
  },
};
