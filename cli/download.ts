// A run without a window.
import { join } from 'node:path';
import { defaultFolder } from '../src/core/names/folder';
import type { BatchOptions } from '../src/core/output/batch-options';
import { dayOf, splitFolder } from '../src/core/output/template';
import { OPTION_NAMES } from '../src/core/take/options';
import { takeOf } from '../src/core/take/takes';
import { askFrom, handOver, launch } from './extension';
import { describeFullDisk, showFolder } from './folder';
import { checkWritable, digestOf, type Home } from './home';
import type { List } from './inputs';
import { USUAL_LIMITS, type Options } from './options';
import { dateFiles, follow, summarise, type Run } from './report';

/** `place` stands for `--to`. */
export function batchOptions({ folder, template, choices }: Options, { summary }: List, place = ''): BatchOptions {
  const typed = folder === '.' ? '' : (folder ?? defaultFolder(summary.commonestHost));
  const naming = splitFolder(typed, template, dayOf(Date.now()));
  return { ...choices, ...naming, folder: [place, naming.folder].filter(Boolean).join('/') };
}

/** Stands for a command line. It is stored, so the same line must give the same in every release. */
export function commandOf(options: BatchOptions, { chunks }: Pick<List, 'chunks'>): string {
  const whole = {
    ...options,
    extensions: options.extensions ?? [],
    mostLinks: options.mostLinks ?? takeOf(options).options.mostLinks?.usual,
  };
  return digestOf(
    JSON.stringify(whole, ['take', 'saveAs', 'savedBefore', ...OPTION_NAMES, 'folder', 'subfolder', 'template']),
    ...chunks,
  );
}

/** Whether all was saved. */
export async function download(
  options: Options & { to: string },
  list: List,
  home: Home,
  flags: string[],
  signal: AbortSignal,
): Promise<boolean> {
  const { to } = options;
  checkWritable(to);
  await home.waitForTurn(signal);
  const place = home.openPlace(to);
  const extension = await launch({ profile: home.profile, downloads: to, headless: true, flags });
  let hasEnded = false;
  try {
    const page = await extension.open('options');
    await showFolder(page, to);
    await askFrom(page, 'settings', { ...USUAL_LIMITS, ...options.limits });
    const chosen = batchOptions(options, list, place);
    const command = commandOf(chosen, list);
    const run: Run = {
      page,
      id: await handOver(page, 'carryOn', list, { ...chosen, command, destination: 'command' }),
      pathOf: (path) => join(to, path.slice(place.length)),
      describeFullDisk: () => describeFullDisk(to, home.profile),
    };
    const batch = await follow(run, signal).catch(async (error: unknown) => {
      // It must not go on by itself when another command starts the browser.
      await askFrom(page, 'command', { on: 'batch', id: run.id, action: 'pause' });
      throw error;
    });
    await dateFiles(run, batch);
    hasEnded = (await askFrom(page, 'status', { hosts: 0, batches: 1000 })).batches.every(
      ({ state, folder }) => state === 'ended' || !folder.startsWith(place),
    );
    const isWhole = await summarise(run, options.json);
    await askFrom(page, 'command', { on: 'batch', id: run.id, action: 'pause' });
    return isWhole;
  } finally {
    await extension.context.close();
    if (hasEnded) home.closePlace(to);
  }
}
