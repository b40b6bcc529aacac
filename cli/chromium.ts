import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';

/** A fault that the user can mend, so it is shown without a stack. */
export class UserError extends Error {}

export const INSTALL_ADVICE =
  'Install Chromium 148 or later (Debian: apt install chromium; macOS: brew install chromium), or set CHROMIUM to ' +
  'the path of Chromium or Chrome for Testing. Branded Chrome does not load extensions from the command line.';

/** With these, the browser reaches loopback and nothing else. `*.localhost`, `*.test` and `local` all lead there. */
export function offlineFlags(local: string[] = []): string[] {
  const mapped = ['*.localhost', '*.test', ...local].map((name) => `MAP ${name} 127.0.0.1`);
  return [
    `--host-resolver-rules=${mapped.join(', ')}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.*, EXCLUDE localhost`,
    '--no-proxy-server',
    '--disable-quic',
  ];
}

const NAMES = ['chromium', 'chromium-browser', 'chrome', 'chrome.exe'];

function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names
    .flatMap((name) => (/[/\\]/.test(name) ? name : folders.map((folder) => join(folder, name))))
    .find(canRun);
}

export function findChromium(): string {
  const named = process.env.CHROMIUM;
  const found = named
    ? findProgram(named)
    : findProgram(...NAMES, '/Applications/Chromium.app/Contents/MacOS/Chromium');
  if (found) return found;
  throw new UserError(
    `${named ? `CHROMIUM names ${named}, which cannot be run.` : 'No Chromium was found on the PATH.'} ${INSTALL_ADVICE}`,
  );
}
