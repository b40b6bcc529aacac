// `mosey verify`: reads a folder's files against its lists of checksums, and changes nothing.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { counted, line, t } from '../src/words/catalog';
import { UserError } from './chromium';
import { sha256At } from './folder';
import { print, say } from './terminal';

/** For each path, its checksum by the list that was written last. A later run's list outranks an earlier one's. */
function sumsBelow(folder: string): Map<string, string> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new UserError(`${folder} is no folder.`);
  const lists = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && /^SHA256SUMS(-\d+)?$/.test(entry.name))
    .map(({ parentPath, name }) => join(parentPath, name))
    .sort((a, b) => statSync(a).mtimeMs - statSync(b).mtimeMs);
  if (lists.length === 0) throw new UserError(`${folder} has no SHA256SUMS.`);
  const sums = new Map<string, string>();
  for (const list of lists)
    for (const text of readFileSync(list, 'utf8')
      .replace(/^\uFEFF/, '')
      .split(/\r?\n/)
      .filter((one) => one.trim())) {
      const [, sha256, name] = /^([\da-f]{64}) [ *](.+)$/i.exec(text) ?? [];
      const path = name && join(dirname(list), name);
      if (!sha256 || !path || /^\.\.([/\\]|$)/.test(relative(folder, path)))
        throw new UserError(
          `${list} has a line that names no file of this folder: ${JSON.stringify(text.slice(0, 200))}`,
        );
      sums.set(path, sha256.toLowerCase());
    }
  return sums;
}

/** Whether all is as it was saved. */
export async function verify(folders: string[], json: boolean): Promise<boolean> {
  if (folders.length === 0) throw new UserError('Say which folder to verify.');
  let [good, wrong] = [0, 0];
  for (const [path, sha256] of folders.flatMap((folder) => [...sumsBelow(folder)])) {
    const isThere = statSync(path, { throwIfNoEntry: false })?.isFile();
    const status = !isThere ? 'missing' : (await sha256At(path)) === sha256 ? 'ok' : 'differs';
    if (json) print(JSON.stringify({ path, ok: status === 'ok', status }));
    else if (status !== 'ok') print(`${path}: ${t(isThere ? 'fileDiffers' : 'fileMissing')}`);
    if (status === 'ok') good++;
    else wrong++;
  }
  (json ? say : print)(line(counted('verified', good), wrong > 0 && t('unverified', wrong)));
  return wrong === 0;
}
