// What lasts between runs without a window: one browser profile, whose large files are staged in each `--to`.
import { createHash } from 'node:crypto';
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { dirname, basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { safeName } from '../src/core/names/safe';
import { UserError } from './chromium';
import { say } from './terminal';

/** Not the extension's own name for it: one folder may serve both, and the command tidies this away. */
const STAGING = '.mosey-command';
const PLACES = 'places';

export const digestOf = (...texts: string[]): string =>
  texts
    .reduce((hash, text) => hash.update(text), createHash('sha256'))
    .digest('hex')
    .slice(0, 16);
export const usualHome = (): string => join(homedir(), '.mosey');

export function checkWritable(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    const isFile = /EEXIST|ENOTDIR/.test(String(error));
    throw new UserError(isFile ? `${folder} is not a folder.` : `${folder} cannot be written.`);
  }
}

function link(path: string, target: string): void {
  mkdirSync(dirname(path), { recursive: true });
  // A link goes, and what it leads to stays.
  rmSync(path, { recursive: true, force: true });
  symlinkSync(target, path, 'junction');
}

export class Home {
  readonly profile: string;
  readonly #root: string;

  constructor(root: string) {
    this.#root = join(root, 'command');
    this.profile = join(this.#root, 'profile');
    checkWritable(this.#root);
  }

  /** Commands take turns, as two at once would double each host's pace. The lock goes with the process. */
  async waitForTurn(signal: AbortSignal): Promise<void> {
    const isBusy = (error: unknown): false => {
      if (/already being held/.test(String(error))) return false;
      throw error;
    };
    // A laptop that has slept finds its own lock stale.
    for (let tries = 0; !(await lock(this.#root, { onCompromised: () => {} }).catch(isBusy)); tries++) {
      if (tries === 0) say('Waiting for another mosey to end…');
      await sleep(500, undefined, { signal });
    }
  }

  /** Stages large files on the drive of `to`, and returns the two names by which the extension knows it. */
  openPlace(to: string): string {
    this.stageIn(to);
    mkdirSync(join(this.#root, PLACES), { recursive: true });
    writeFileSync(join(this.#root, PLACES, digestOf(to)), to);
    return `${digestOf(to)}/${safeName(basename(to).slice(0, 40)) || 'Mosey'}`;
  }

  /** Where a file lies that the extension knows by `path`. Of a place that was never noted, only the name is known. */
  realPath(path: string): string {
    const [digest = '', name = '', ...rest] = path.split('/');
    const note = join(this.#root, PLACES, digest);
    return join(existsSync(note) ? readFileSync(note, 'utf8') : name, ...rest);
  }

  /** The library's database lies with the staged files, so it is only opened while those are at home. */
  stageIn(folder = this.#root): void {
    mkdirSync(join(folder, STAGING), { recursive: true });
    link(join(this.profile, 'Default', 'File System'), join(folder, STAGING));
  }

  /** Once nothing is left to carry on with. */
  closePlace(to: string): void {
    rmSync(join(to, STAGING), { recursive: true, force: true, maxRetries: 5 });
  }
}
