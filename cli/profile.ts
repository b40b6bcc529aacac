// What must be so in a browser's profile before the browser starts.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Points a profile's downloads at a folder. */
export function prepareProfile(profile: string, downloads: string, askWhere = false): void {
  const file = join(profile, 'Default', 'Preferences');
  mkdirSync(join(profile, 'Default'), { recursive: true });
  mkdirSync(downloads, { recursive: true });
  const before = existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as { extensions?: object }) : {};
  const preferences = {
    ...before,
    download: { default_directory: downloads, prompt_for_download: askWhere },
    // Without it, the browser turns off an unpacked extension that restarts itself.
    extensions: { ...before.extensions, ui: { developer_mode: true } },
  };
  // A full disk must not leave half a file.
  writeFileSync(`${file}.new`, JSON.stringify(preferences));
  renameSync(`${file}.new`, file);
}

/** A profile keeps the worker's script, whatever becomes of the extension's files. This drops it if those have changed. */
export function renewWorker(profile: string, extension: string): void {
  const files = readdirSync(extension, { recursive: true, encoding: 'utf8' }).filter((path) => /\.js(on)?$/.test(path));
  const build = files
    .sort()
    .reduce((hash, path) => hash.update(readFileSync(join(extension, path))), createHash('sha256'))
    .digest('hex');
  const note = join(profile, 'Mosey build');
  if (existsSync(note) && readFileSync(note, 'utf8') === build) return;
  // Sites register their own workers again. What they have cached lies beside these, and stays.
  for (const name of ['Database', 'ScriptCache'])
    rmSync(join(profile, 'Default', 'Service Worker', name), { recursive: true, force: true });
  writeFileSync(note, build);
}
