import { hashOf } from '../base/hash';
import type { Link } from '../link/link';
import { treatmentOf } from '../link/role';
import { pageKey } from '../url/crawl';
import { treeKey } from '../url/tree';
import type { Take } from './take';

/** Stands for what a link is to, so that each thing joins a batch once. */
export function keyOf(link: Link, { findsBy }: Take): number {
  const { url } = link;
  if (link.role === 'part') return link.was ? hashOf(`shown ${link.was.sha256} ${url}`) : keyOfPart(url);
  return hashOf(!treatmentOf(link).isResolved ? url : findsBy === 'pages' ? pageKey(url) : treeKey(url));
}

export const keyOfPart = (url: string): number => hashOf(`part ${url}`);
