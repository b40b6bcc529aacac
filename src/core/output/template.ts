import { MINUTE } from '../base/time';
import type { Capture } from '../http/hop';
import type { Link } from '../link/link';
import { isInTree, treatmentOf } from '../link/role';
import { extensionOf, namesAFile, namesAPage, promiseOf, splitEnding } from '../names/endings';
import { fitPath } from '../names/fit';
import { PRESETS } from '../names/presets';
import { foldCase, numbered, safeName, safePath } from '../names/safe';
import { decodeName } from '../names/stated';
import { hostOf } from '../url/address';
import { fileName, hasKnownEnding, isOtherPicture } from './file-name';

export const TOKENS = [
  'name',
  'ext',
  'host',
  'path',
  'text',
  'title',
  'date',
  'position',
  'author',
  'year',
  'published',
] as const;
type Token = (typeof TOKENS)[number];

/** These names are kept for receipts. */
const RECEIPT_NAME = /^(manifest(-\d+)?\.csv|SHA256SUMS(-\d+)?)$/i;
const TOKEN = /\{([^{}]*)\}/g;

export interface Naming {
  link: Link;
  /** What the reply would have the file called. */
  name: string;
  position: number;
  listSize: number;
  /** The batch's day, as YYYY-MM-DD. */
  date: string;
}

export function unknownToken(template: string): string | undefined {
  return [...template.matchAll(TOKEN)].find(([, name]) => !TOKENS.includes(name as Token))?.[0];
}

/** Where a batch's files go. */
export interface Place {
  folder: string;
  /** The part of the typed folder that differs from link to link. The template begins with it. */
  subfolder?: string;
}

/** A batch has one fixed folder, so the part of a typed one from a link's first token on moves into the template. */
export function splitFolder(typed: string, template: string, date: string): Place & { template: string } {
  const dated = typed.replaceAll('{date}', date);
  const at = dated.includes('{') ? dated.lastIndexOf('/', dated.indexOf('{')) + 1 : dated.length;
  const subfolder = dated.slice(at) || undefined;
  return {
    folder: safePath(dated.slice(0, at)),
    subfolder,
    template: [subfolder, template.trim() || PRESETS.flat].filter(Boolean).join('/'),
  };
}

/** Whether a link's earlier file lies in this place. History goes by the fixed folder, which several places may share. */
export function liesIn({ folder, subfolder }: Place, link: Link, path: string): boolean {
  if (!subfolder) return true;
  // What only the reply or the list's order could tell is left open.
  const known = subfolder.replace(/\{(name|ext|position|text)\}.*/, '');
  const probe = pathFor(`${known}x`, {
    link: { ...link, name: undefined },
    name: 'x',
    position: 0,
    listSize: 1,
    date: '',
  });
  const start = [folder, probe.slice(0, -1)].filter(Boolean).join('/');
  return foldCase(path).startsWith(foldCase(known === subfolder ? `${start.replace(/\/$/, '')}/` : start));
}

export function dayOf(time: number): string {
  const date = new Date(time);
  return new Date(time - date.getTimezoneOffset() * MINUTE).toISOString().slice(0, 10);
}

export function pathInBatch(
  batch: { folder: string; template?: string; size: number; createdAt: number },
  position: number,
  link: Link,
  capture: Capture,
): string {
  const { template = PRESETS.flat, size: listSize, createdAt } = batch;
  const title = template.includes('{path}')
    ? ''
    : safeName(capture.toCopy?.title.slice(0, 120).replace(/[/\\]/g, '_') ?? '');
  const wanted = pathFor(template, {
    link,
    name: title ? `${title}.html` : fileName(capture),
    position,
    listSize,
    date: dayOf(createdAt),
  });
  const path = fitPath(wanted, batch.folder);
  return listSize > 1 && RECEIPT_NAME.test(path) ? numbered(path, 2) : path;
}

/** A link's path inside its batch's folder. Only `{path}` and the list's own name can add folders. */
export function pathFor(template: string, { link, name: served, position, listSize, date }: Naming): string {
  const { pathname } = new URL(link.url);
  const stated = (link.name ?? '').split(/[/\\]/);
  // Saved by its path, `/xyz/` is the index of that folder.
  const isIndex = template.includes('{path}') && pathname.endsWith('/');
  const own = safeName(stated.pop() ?? '') || (isIndex ? 'index' : served);
  const [stem, ending] = withTrueEnding(
    own,
    served,
    isInTree(link) || (treatmentOf(link).isVerbatim && link.size !== undefined),
  );

  const text = link.text?.toLowerCase().endsWith(ending.toLowerCase())
    ? link.text.slice(0, link.text.length - ending.length)
    : link.text;
  const values: Record<Token, string> = {
    name: stem,
    ext: ending.slice(1),
    host: hostOf(link.url),
    path: '',
    text: text || stem,
    title: ((link.author ?? link.year) && link.text) || link.page?.title || link.text || '',
    author: link.author ?? '',
    year: link.year ?? '',
    published: link.published ?? link.year ?? '',
    date,
    position: String(position + 1).padStart(String(listSize).length, '0'),
  };
  const flat = (value: string): string => value.replace(/[/\\]/g, '_');
  const folders = pathname
    .split('/')
    .slice(0, -1)
    .map((part) => flat(decodeName(part)));
  const filled = template
    .replace(/\.(\{ext\}|\w+)$/, (typed) =>
      typed === '.{ext}' || namesAFile(`_${typed}`) || typed === ending ? '' : typed,
    )
    .replace(TOKEN, (_, token: Token) => (token === 'path' ? folders.join('/') : flat(values[token] ?? '')));

  const parts = filled.split(/[/\\]/);
  // Tokens that were empty leave their separators behind.
  const last = parts.pop() ?? '';
  const name = last === stem ? stem : last.replace(/^[ -]+/, '').trimEnd() || stem;
  const folderOfList = isInTree(link) && template.includes('{path}') ? [] : stated;
  return safePath([...parts, ...folderOfList, name + ending].join('/'));
}

/** Splits a name that a list gave, which must not hide what came. `isMirrored`: it is that of a file in a tree. */
function withTrueEnding(own: string, served: string, isMirrored: boolean): [stem: string, ending: string] {
  const [[stem, ending], [, trueEnding]] = [splitEnding(own), splitEnding(served)];
  if (own === 'index' && !isMirrored) return [own, trueEnding];
  if (namesAPage(served)) return namesAPage(own) ? [stem, ending] : [own, trueEnding];
  if (isMirrored || extensionOf(own) === extensionOf(served)) return [stem, ending];
  if (isOtherPicture(own, extensionOf(served))) return [stem, trueEnding];
  // The last part of `Dr.Smith` is no ending.
  return ending && (hasKnownEnding(own) || promiseOf(served) !== 'binary') ? [stem, ending] : [own, trueEnding];
}

/** The path of a file's newer version, beside the older one. */
export function dated(path: string, day: string): string {
  const [stem, ending] = splitEnding(path.slice(path.lastIndexOf('/') + 1));
  return `${path.slice(0, path.lastIndexOf('/') + 1)}${stem} (${day})${ending}`;
}
