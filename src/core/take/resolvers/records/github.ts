// Releases and folders. A branch with a slash in its name cannot be told from a folder by its address.
import * as v from 'valibot';
import { fitting, number, text } from '../../../base/json';
import { readChecksum } from '../../../http/digest';
import { decodeName } from '../../../names/stated';
import { citationOf } from '../../../page/citation';
import { encodePath, onHost, type Repository } from './repository';

const ADDRESS = /^(\/[\w.-]+\/([\w.-]+))\/(?:releases\/(?:latest|tag\/(.+?))|tree\/([^/]+)(?:\/(.+?))?)\/?$/;

const Release = v.object({
  tag_name: v.string(),
  published_at: text,
  assets: v.array(v.object({ name: v.string(), size: number, browser_download_url: v.string(), digest: text })),
});
const Tree = v.object({
  truncated: v.boolean(),
  tree: v.array(v.object({ path: v.string(), type: v.string(), size: number })),
});

export const github: Repository = {
  name: 'GitHub',
  apiFor(url) {
    const [, repository, , tag, branch, path] = ADDRESS.exec(url.pathname) ?? [];
    if (!repository || !/^(www\.)?github\.com$/.test(url.hostname)) return undefined;
    const tree = `git/trees/${branch}${path ? `:${path.replaceAll('/', '%2F')}` : ''}?recursive=1`;
    return onHost(
      url,
      'api.github.com',
      `/repos${repository}/${branch ? tree : `releases/${tag ? `tags/${tag}` : 'latest'}`}`,
    );
  },
  read(json, _, { origin, pathname }) {
    const [, repository = '', project = '', , branch, folder] = ADDRESS.exec(pathname) ?? [];
    const [release, tree] = [fitting(Release, json), fitting(Tree, json)];
    if (release) {
      const { tag_name: tag, assets } = release;
      const source = { url: `${origin}${repository}/archive/refs/tags/${encodePath(tag)}.zip` };
      const items = assets.map(({ name, size, browser_download_url: url, digest = '' }) => ({
        url,
        name,
        size,
        checksum: readChecksum(digest),
      }));
      return {
        citation: citationOf('', release.published_at, `${project} ${tag}`),
        items: items.length > 0 ? items : [source],
      };
    }
    // By way of github.com, since the raw host serves Git LFS pointers in place of their files.
    const base = [`${origin}${repository}/raw/${branch}`, folder].filter(Boolean).join('/');
    return (
      tree && {
        citation: { text: decodeName(folder?.split('/').at(-1) ?? project) },
        isCut: tree.truncated,
        items: tree.tree.flatMap(({ path, type, size }) =>
          type === 'blob' ? { url: `${base}/${encodePath(path)}`, name: path, size } : [],
        ),
      }
    );
  },
};
