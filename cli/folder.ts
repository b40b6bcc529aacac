// What only the command can see of its folder, and do to it.
import { createHash } from 'node:crypto';
import { createReadStream, rmSync, statfsSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Page } from 'playwright-core';
import type { Condition, Known } from '../src/core/output/known';
import type { CommandQuestion } from '../src/protocol';
import { say } from './terminal';

/** Some file systems keep dates only to this many milliseconds. */
const DATE_MS = 2000;
/** The browser stops writing while about this much is still free. */
const LEAST_FREE_BYTES = 64 * 1024 * 1024;

async function conditionOf(path: string, { sha256, size, modifiedAt }: Known): Promise<Condition> {
  const there = statSync(path, { throwIfNoEntry: false });
  if (!there?.isFile()) return 'missing';
  if (there.size === 0 && size !== 0) {
    // It would keep its name from the file that comes again.
    rmSync(path);
    return 'missing';
  }
  if (there.size !== (size ?? there.size)) return 'changed';
  const slackMs = there.mtimeMs % 1000 === 0 ? DATE_MS : 2;
  if (size !== undefined && Math.abs(there.mtimeMs - (modifiedAt ?? there.mtimeMs)) < slackMs) return 'same';
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex') === sha256 ? 'same' : 'changed';
}

/** Answers the worker's questions about the files in `to`, by way of one of the extension's pages. */
export async function showFolder(page: Page, to: string): Promise<void> {
  const told = new Set<string>();
  await page.exposeFunction('conditionsOf', async (files: Known[]) => {
    const conditions: Condition[] = [];
    for (const file of files) {
      const path = join(to, file.path);
      conditions.push(await conditionOf(path, file));
      if (conditions.at(-1) === 'changed' && file.sha256 && !told.has(path))
        say(`${path} is not as Mosey saved it, and is left alone.`);
      told.add(path);
    }
    return conditions;
  });
  await page.evaluate(() =>
    chrome.runtime.onMessage.addListener(({ conditionsOf: files }: Partial<CommandQuestion>, _, answer) => {
      if (!files) return false;
      void (window as unknown as { conditionsOf(all: Known[]): Promise<Condition[]> })
        .conditionsOf(files)
        .then(answer, answer);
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
