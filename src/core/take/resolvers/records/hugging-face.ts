import * as v from 'valibot';
import { fitting, maybe, number } from '../../../base/json';
import { readDigest } from '../../../http/digest';
import { relationsIn } from '../../../page/relations';
import { encodePath, type Repository } from './repository';

const ADDRESS = /^\/(?:(datasets|spaces)\/)?([\w.-]+\/[\w.-]+)(?:\/tree\/([^/]+)(\/.+?)?)?\/?$/;
/** The site's own pages, whose addresses look like a model's. */
const OWN_PAGES =
  /^(api|blog|chat|collections|datasets|docs|learn|models|organizations|papers|posts|settings|spaces|tasks)\//;

/** Only a large file's `oid` is a checksum of its bytes. */
const Tree = v.array(
  v.object({ type: v.string(), path: v.string(), size: number, lfs: maybe(v.object({ oid: v.string() })) }),
);

export const huggingFace: Repository = {
  name: 'Hugging Face',
  apiFor({ origin, hostname, pathname }) {
    const [, kind, repository, revision = 'main', path = ''] = ADDRESS.exec(pathname) ?? [];
    const isOne = repository && /^(huggingface\.co|hf\.co)$/.test(hostname) && (kind ?? !OWN_PAGES.test(repository));
    return isOne ? `${origin}/api/${kind ?? 'models'}/${repository}/tree/${revision}${path}?recursive=true` : undefined;
  },
  read(json, reply, { origin, pathname }) {
    const [, kind, repository = '', revision = 'main'] = ADDRESS.exec(pathname) ?? [];
    const base = `${origin}/${kind ? `${kind}/` : ''}${repository}/resolve/${revision}`;
    const files = fitting(Tree, json)?.filter(({ type }) => type === 'file');
    return (
      files && {
        citation: { text: repository },
        items: files.map(({ path, size, lfs }) => ({
          url: `${base}/${encodePath(path)}`,
          name: path,
          size,
          checksum: readDigest('sha256', lfs?.oid ?? ''),
        })),
        more: relationsIn(reply).flatMap(({ rel, url }) => (rel.includes('next') ? url : [])),
      }
    );
  },
};
