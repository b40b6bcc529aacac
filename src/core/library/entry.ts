// One version of one thing that was saved, as the library lists it.
import mime from 'mime';
import { hashOf } from '../base/hash';
import type { FileResult } from '../link/file-result';
import { hostOf } from '../url/address';
import { pageKey } from '../url/crawl';
import { censorFor, withoutLikelySecrets } from '../url/secrets';

export const KINDS = ['page', 'document', 'picture', 'audio', 'video', 'data', 'archive', 'unknown'] as const;
export type ItemKind = (typeof KINDS)[number];

export interface LibraryEntry {
  /** The same for all versions of one thing in one folder. */
  item: number;
  /** The address that was asked for, and the one that answered. Neither has a token. */
  link: string;
  url: string;
  title: string;
  authors: string;
  site: string;
  kind: ItemKind;
  /** Its batch's folder, by which its source is known, and the destination that this lies in. */
  folder: string;
  destination: string;
  /** With an `archive`, this is inside that. */
  path: string;
  archive: string;
  size: number;
  sha256: string;
  fetchedAt: number;
}

/** An entry on its way into the library. */
export interface Noted extends LibraryEntry {
  /** What its text is kept under until then. */
  textKey?: string;
  /** Where its earlier versions lie now. */
  older?: FileResult['older'];
  /** It differs from the version before it only in what its site's pages share. */
  isMinor?: boolean;
}

const BY_TYPE: [RegExp, ItemKind][] = [
  [/html/, 'page'],
  [/^image\/(?!vnd\.djvu)/, 'picture'],
  [/^audio\//, 'audio'],
  [/^video\//, 'video'],
  [/csv|tab-sep|json|excel|spreadsheet|\/xml|parquet|netcdf/, 'data'],
  [/pdf|epub|djvu|word|rtf|opendocument|presentation|powerpoint|^text\//, 'document'],
  [/zip|tar|compressed|rar|xz|zstd|warc/, 'archive'],
];

const kindOf = ({ path, type }: FileResult): ItemKind =>
  BY_TYPE.find(([pattern]) => pattern.test(mime.getType(path) ?? type))?.[1] ?? 'unknown';

/** The same for all spellings of one address. */
export const addressKey = (url: string): number => hashOf(pageKey(withoutLikelySecrets(url)));

export const textKeyOf = (url: string, servedSha256: string): string => `${servedSha256} ${hashOf(url)}`;

export function notedOf(
  file: FileResult,
  {
    folder,
    destination = 'downloads',
    archive = '',
    isMinor,
  }: { folder: string; destination?: string; archive?: string; isMinor?: boolean },
): Noted {
  const { link, url, identity, path, size, sha256, fetchedAt, copy, citation, label, older } = file;
  return {
    item: hashOf(`${folder}\n${identity ?? link}`),
    link: withoutLikelySecrets(link),
    url: withoutLikelySecrets(url),
    title: censorFor([link, url])(copy?.title || citation?.text || label?.title || ''),
    authors: (citation?.authors ?? label?.authors ?? copy?.authors ?? []).join('; '),
    site: hostOf(link).replace(/^www\./, ''),
    kind: kindOf(file),
    folder,
    destination,
    path,
    archive,
    size,
    sha256,
    fetchedAt,
    older,
    isMinor,
    textKey: copy && textKeyOf(url, copy.servedSha256),
  };
}
