import type { BatchView } from '../../core/batch/batch';
import type { Capture } from '../../core/http/hop';
import { citationIn } from '../../core/link/file-result';
import { positionOf } from '../../core/link/id';
import { citedAs, type Link } from '../../core/link/link';
import { fitPath } from '../../core/names/fit';
import { sitePath } from '../../core/output/site-path';
import { pathInBatch } from '../../core/output/template';
import { takeOf } from '../../core/take/takes';

/** The path that a link's file wants inside its batch's folder. */
export function pathOf({ options, record, table }: BatchView, id: number, link: Link, capture: Capture): string {
  const about = { ...options, size: table.counts.size - table.counts.parts, createdAt: record.createdAt };
  // A site's copy is a tree of its own.
  if (takeOf(options).layout === 'site') return fitPath(sitePath(link, capture), options.folder);
  return pathInBatch(about, positionOf(id), citedAs(link, citationIn(capture.redirects)), capture);
}
