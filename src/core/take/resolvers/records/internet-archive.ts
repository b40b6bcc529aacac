import * as v from 'valibot';
import { fitting, listOf, maybe, text } from '../../../base/json';
import { readDigest } from '../../../http/digest';
import { citationOf } from '../../../page/citation';
import { encodePath, type Repository } from './repository';

const ADDRESS = /^\/(?:details|download)\/([\w.-]+)(\/(page|mode)\/.*|\/)?$/;

/** An item that does not exist is `{}`. */
const Item = v.object({
  is_dark: maybe(v.boolean()),
  metadata: maybe(v.object({ title: text, date: text, creator: v.optional(v.unknown()) })),
  files: v.optional(
    v.array(v.object({ name: v.string(), source: text, size: text, sha1: text, md5: text, private: text })),
    [],
  ),
});

export const internetArchive: Repository = {
  name: 'archive.org',
  apiFor({ origin, hostname, pathname }) {
    const [, id] = ADDRESS.exec(pathname) ?? [];
    return id && /^(www\.)?archive\.org$/.test(hostname) ? `${origin}/metadata/${id}` : undefined;
  },
  read(json, _, { origin, pathname }) {
    const [, id = ''] = ADDRESS.exec(pathname) ?? [];
    const item = fitting(Item, json);
    // The rest is made from the uploads, and the list of files cannot hold its own checksum.
    const uploads = item?.files.filter(
      ({ source, name }) => source === 'original' && !/^__ia_thumb|_(files\.xml|meta\.sqlite)$/.test(name),
    );
    return (
      uploads && {
        citation: citationOf(
          listOf(item?.metadata?.creator).join(';'),
          item?.metadata?.date,
          item?.metadata?.title ?? id,
        ),
        isRestricted: item?.is_dark,
        items: uploads.map(({ name, size, sha1 = '', md5 = '', ...file }) => ({
          url: `${origin}/download/${id}/${encodePath(name)}`,
          name,
          size: Number(size) || undefined,
          checksum: readDigest('sha1', sha1) ?? readDigest('md5', md5),
          isRestricted: file.private === 'true',
        })),
      }
    );
  },
};
