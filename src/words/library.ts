import type { Shelved } from '../core/library/query';
import { nameOfPath } from '../core/names/paths';
import { t } from './catalog';

export const titleOf = ({ title, path }: Shelved): string => title || nameOfPath(path);

/** For a reference list, in the user's language but with the time in UTC. */
export function citationFor(entry: Shelved): string {
  const { authors, url, fetchedAt, sha256 } = entry;
  const time = `${new Date(fetchedAt).toISOString().slice(0, 19).replace('T', ' ')} UTC`;
  return [authors, titleOf(entry), url, t('retrieved', time), `SHA-256: ${sha256}`].filter(Boolean).join('. ');
}
