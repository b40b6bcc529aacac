import type { Link } from '../link/link';
import { namesAPage, promiseOf } from '../names/endings';
import { fitBatchFolder } from '../names/fit';
import { safePath } from '../names/safe';
import { urlName } from '../names/stated';
import { pathFor } from './template';

const UNKNOWN = 'MOSEYUNKNOWN';

/** A batch's folder as it will be on disk. */
export const folderOnDisk = (folder: string): string => fitBatchFolder(safePath(folder));

/** A list's first file inside that folder, with `…` for a name that only its reply will tell, and who tells it. */
export function firstPath(
  template: string,
  link: Link,
  listSize: number,
  date: string,
): { path: string; namedBy?: 'host' | 'title' } {
  const own = urlName(link.url);
  const isKnown = promiseOf(own) !== undefined;
  const path = pathFor(template, { link, name: isKnown ? own : UNKNOWN, position: 0, listSize, date });
  if (isKnown || (link.name && !link.name.endsWith('/') && !path.includes(UNKNOWN))) return { path };
  return {
    path: path.includes(UNKNOWN) ? path.replace(UNKNOWN, '…') : `${path}…`,
    namedBy: namesAPage(own) && link.role !== 'viewer' ? 'title' : 'host',
  };
}
