// What any host can say of a record's files: FAIR Signposting, and schema.org's Dataset.
import * as v from 'valibot';
import { allFitting, fitting, listOf, maybe, parseJson, text } from '../../../base/json';
import { readDigest } from '../../../http/digest';
import { citationOf, familyFirst } from '../../../page/citation';
import type { Page } from '../../../page/page';
import { readRelations } from '../../../page/relations';
import type { Contents } from '../contents';

const Linkset = v.object({
  linkset: v.array(v.object({ anchor: text, item: maybe(v.array(v.object({ href: v.string() }))) })),
});
const Node = v.looseObject({
  '@type': v.optional(v.unknown()),
  '@graph': v.optional(v.unknown()),
  name: text,
  datePublished: text,
});
const Download = v.object({ contentUrl: v.string(), sha256: text, contentSize: v.optional(v.unknown()) });

/** RFC 9264, in either form. A linkset may speak of other things beside the page at `start`. */
export function readLinkset(body: string, base: string, start: string): Contents {
  const links =
    fitting(Linkset, parseJson(body))?.linkset.flatMap(({ anchor, item = [] }) =>
      item.map(({ href }) => ({ anchor, url: href })),
    ) ?? readRelations(body.replace(/\s+/g, ' '), base).filter(({ rel }) => rel.includes('item'));
  const own = links.filter(({ anchor }) => anchor === start);
  return { items: (own.length > 0 ? own : links).map(({ url }) => ({ url })) };
}

/** The one dataset that a page describes. A catalogue that describes many is none of them, nor is an article that cites one. */
export function datasetIn({ linkedData }: Page): Contents | undefined {
  const nodesIn = (value: unknown): v.InferOutput<typeof Node>[] => allFitting(Node, value);
  const nodes = linkedData
    .flatMap((block) => nodesIn(parseJson(block)))
    .flatMap((node) => [node, ...nodesIn(node['@graph'])]);
  const [dataset, another] = nodes.filter((node) =>
    listOf(node['@type']).some((type) => /(^|[:/])Dataset$/.test(fitting(v.string(), type) ?? '')),
  );
  const isArticle = nodes.some((node) =>
    listOf(node['@type']).some((type) => /^(News)?Article$|BlogPosting/.test(fitting(v.string(), type) ?? '')),
  );
  if (!dataset || another || isArticle) return undefined;
  // In a graph, a node may stand for another by its id.
  const named = (value: unknown): unknown[] =>
    nodesIn(value).map((one) => nodes.find((node) => one['@id'] !== undefined && node['@id'] === one['@id']) ?? one);
  const authors = nodesIn(named(dataset.creator ?? dataset.author)).map(({ name = '' }) => familyFirst(name));
  const downloads = allFitting(Download, named(dataset.distribution));
  return {
    citation: citationOf(authors.join(';'), dataset.datePublished, dataset.name),
    items: downloads.map(({ contentUrl: url, sha256 = '', contentSize }) => ({
      url,
      size: Number(contentSize) || undefined,
      checksum: readDigest('sha256', sha256),
    })),
  };
}
