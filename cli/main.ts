// `mosey`, and `npm start`: the extension in a browser of its own.
import { mkdtempSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import project from '../package.json' with { type: 'json' };
import { readChunk } from '../src/core/lists/list';
import { startDemoSite } from '../test/demo/site';
import { findChromium, offlineFlags, UserError } from './chromium';
import { download } from './download';
import { loadCatalog } from './extension';
import { describeFullDisk } from './folder';
import { Home, usualHome } from './home';
import { readInputs } from './inputs';
import { HELP, readOptions, type Options } from './options';
import { search } from './search';
import { print, say } from './terminal';
import { verify } from './verify';
import { login, openMosey } from './window';

const interruption = new AbortController();
const { signal } = interruption;
/** How long the browser has to close after Ctrl-C. It is then killed, which loses nothing. */
const CLOSING_MS = 3000;
const STOPPED = 'Stopped. The same command carries on.';
/** The folders that this run writes into. */
const written: string[] = [];

function interrupt(): void {
  const leave = (): never => {
    say(STOPPED);
    process.exit(130);
  };
  if (signal.aborted) leave();
  interruption.abort();
  setTimeout(leave, CLOSING_MS);
}

/** Whether all went well. */
async function run(options: Options): Promise<boolean> {
  const { does, inputs, headless, json, to = join(homedir(), 'Downloads') } = options;
  loadCatalog();
  const list = /download|dryRun/.test(does) && inputs.length > 0 ? await readInputs(options) : undefined;
  if (does === 'verify')
    return verify(
      inputs.map((one) => resolve(options.cwd, one)),
      json,
    );
  if (does === 'help' || does === 'version') print(does === 'help' ? HELP : project.version);
  else if (does === 'dryRun')
    for (const { url, name } of list?.chunks.flatMap(readChunk) ?? [])
      print(json ? JSON.stringify({ url, name }) : url);
  else {
    findChromium();
    // From here on there is a browser to close.
    for (const name of ['SIGINT', 'SIGTERM']) process.on(name, interrupt);
    written.push(to, dirname(to), usualHome(), homedir(), tmpdir());
    if (does === 'search') return search(inputs, json, new Home(usualHome()), signal);
    if (does === 'login') await login(inputs, new Home(usualHome()), signal);
    else if (!headless) await openMosey({ ...options, to }, list ?? (await startDemoSite()), signal);
    else if (!list) await showDemo(options);
    else if (!(await download({ ...options, to }, list, new Home(usualHome()), [], signal))) return false;
  }
  return !list?.hasFaults;
}

/** It has a broken link on purpose, and leaves nothing in the user's own profile. */
async function showDemo(options: Options): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'mosey-'));
  const { to = mkdtempSync(join(tmpdir(), 'mosey-demo-')) } = options;
  const list = await readInputs({ ...options, inputs: (await startDemoSite()).links });
  await download({ ...options, to }, list, new Home(scratch), offlineFlags(), signal).finally(() =>
    rmSync(scratch, { recursive: true, force: true, maxRetries: 10 }),
  );
}

function explain(error: unknown): false {
  const isPlain = error instanceof UserError || (error instanceof Error && 'syscall' in error);
  const full = describeFullDisk(...written);
  if (signal.aborted) say(STOPPED);
  else if (full) say(full);
  else if (/has been closed/.test(String(error))) say('The browser was closed before the end.');
  else if (String(error).startsWith('Error: page.evaluate: '))
    say(String(error).replace(/^Error: page\.evaluate: (Error: )?|\n.*/gs, ''));
  else say(isPlain ? error.message : (error instanceof Error && error.stack) || String(error));
  return false;
}

const wentWell = await Promise.resolve().then(readOptions).then(run).catch(explain);
// What is printed into a pipe may still be on its way.
process.stdout.write('', () => process.exit(signal.aborted ? 130 : Number(!wentWell)));
