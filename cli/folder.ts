// What only the command can see of its folder, and do to it.
import { createHash } from 'node:crypto';
import { createReadStream, readFileSync, rmSync, statfsSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Page } from 'playwright-core';
import type { Condition, Known } from '../src/core/output/known';
import { MAX_DESCRIPTION_BYTES } from '../src/core/source/description';
import type { CommandQuestion } from '../src/protocol';
import { say } from './terminal';

/** Some file systems keep dates only to this many milliseconds. */
const DATE_MS = 2000;
/** The browser stops writing while about this much is still free. */
const LEAST_FREE_BYTES = 64 * 1024 * 1024;

async function conditionOf(path: string, { sha256, size, modifiedAt, isForeign }: Known): Promise<Condition> {
  const there = statSync(path, { throwIfNoEntry: false });
  if (!there?.isFile()) return 'missing';
  if (there.size === 0 && size !== 0 && !isForeign) {
    // It would keep its name from the file that comes again.
    rmSync(path);
    return 'missing';
  }
  if (there.size !== (size ?? there.size)) return 'changed';
  const slackMs = there.mtimeMs % 1000 === 0 ? DATE_MS : 2;
  if (size !== undefined && Math.abs(there.mtimeMs - (modifiedAt ?? there.mtimeMs)) < slackMs) return 'same';
  return (await sha256At(path)) === sha256 ? 'same' : 'changed';
}

export async function sha256At(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

/** Answers the worker's questions about the files in `to`, by way of one of the extension's pages. */
export async function showFolder(page: Page, to: string): Promise<void> {
  const told = new Set<string>();
  const conditionsOf = async (files: Known[]): Promise<Condition[]> => {
    const conditions: Condition[] = [];
    for (const file of files) {
      const path = join(to, file.path);
      conditions.push(await conditionOf(path, file));
      if (conditions.at(-1) !== 'changed' || !file.sha256 || file.isForeign || told.has(path)) continue;
      say(`${path} is not as Mosey saved it, and is left alone.`);
      told.add(path);
    }
    return conditions;
  };
  const read = (path: string): string | null => {
    const there = statSync(path, { throwIfNoEntry: false });
    return there?.isFile() && there.size <= MAX_DESCRIPTION_BYTES ? readFileSync(path, 'base64') : null;
  };
  // As JSON, since the driver takes long to carry ten thousand objects.
  await page.exposeFunction('askCommand', async (json: string) => {
    const question = JSON.parse(json) as CommandQuestion;
    return JSON.stringify(
      'read' in question ? read(join(to, question.read)) : await conditionsOf(question.conditionsOf),
    );
  });
  await page.evaluate(() =>
    chrome.runtime.onMessage.addListener((message: object, _, answer) => {
      if (!('conditionsOf' in message || 'read' in message)) return false;
      void (window as unknown as { askCommand(json: string): Promise<string> })
        .askCommand(JSON.stringify(message))
        .then((json) => answer(JSON.parse(json)), answer);
      return true;
    }),
  );
}

export function setDate(path: string, at: number): void {
  if (statSync(path, { throwIfNoEntry: false })) utimesSync(path, new Date(), new Date(at));
}

/** Says which of these folders lies on a full disk, if one does. */
export function describeFullDisk(...folders: string[]): string | undefined {
  const freeIn = (folder: string): number => {
    if (!statSync(folder, { throwIfNoEntry: false })) return Infinity;
    const { bavail, bsize } = statfsSync(folder);
    return bavail * bsize;
  };
  const [fullest] = folders.filter((folder) => freeIn(folder) < LEAST_FREE_BYTES).sort((a, b) => freeIn(a) - freeIn(b));
  return fullest && `The disk that holds ${fullest} is full. Free some space, and the same command carries on.`;
}
