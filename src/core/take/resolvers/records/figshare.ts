import * as v from 'valibot';
import { fitting, maybe, number, text } from '../../../base/json';
import { readDigest } from '../../../http/digest';
import { citationOf, familyFirst } from '../../../page/citation';
import type { Item } from '../contents';
import { onHost, type Repository } from './repository';

/** An article's own reply names this many files at most. */
const FILES_IN_ARTICLE = 10;
const PAGE_SIZE = 100;

const Files = v.array(
  v.object({
    name: v.string(),
    size: number,
    download_url: v.string(),
    computed_md5: text,
    is_link_only: maybe(v.boolean()),
  }),
);
const Article = v.object({
  title: v.string(),
  doi: text,
  published_date: text,
  is_embargoed: maybe(v.boolean()),
  is_confidential: maybe(v.boolean()),
  authors: maybe(v.array(v.object({ full_name: v.string() }))),
  files: v.optional(Files, []),
});

const itemsOf = (files: v.InferOutput<typeof Files>): Item[] =>
  files.map(({ name, size, download_url: url, computed_md5: md5 = '', is_link_only: isLink }) =>
    isLink ? { url, mayBePage: true } : { url, name, size, checksum: readDigest('md5', md5) },
  );

export const figshare: Repository = {
  name: 'Figshare',
  apiFor(url) {
    const [, id, version] = /^\/articles\/(?:[^/]+\/){1,2}?(\d{4,})(?:\/(\d{1,3}))?\/?$/.exec(url.pathname) ?? [];
    const isOne = id && /(^|\.)figshare\.com$/.test(url.hostname) && !url.searchParams.has('file');
    return isOne
      ? onHost(url, 'api.figshare.com', `/v2/articles/${id}${version ? `/versions/${version}` : ''}`)
      : undefined;
  },
  read(json, reply) {
    const url = new URL(reply.url);
    const [article, files] = [fitting(Article, json), fitting(Files, json)];
    const next = `${url.pathname.replace(/(\/files)?$/, '/files')}?page=${Number(url.searchParams.get('page')) + 1}&page_size=${PAGE_SIZE}`;
    if (!article) return files && { items: itemsOf(files), more: files.length === PAGE_SIZE ? [next] : [] };
    const authors = article.authors?.map(({ full_name: name }) => familyFirst(name)).join(';');
    const citation = { ...citationOf(authors, article.published_date, article.title), doi: article.doi };
    const isRestricted = article.is_embargoed === true || article.is_confidential === true;
    return article.files.length < FILES_IN_ARTICLE
      ? { citation, items: itemsOf(article.files), isRestricted }
      : { citation, items: [], more: [next] };
  },
};
