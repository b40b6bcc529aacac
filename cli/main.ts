// `npm start`: Mosey in a browser of its own, with the demo site or with a list.
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { startDemoSite, type DemoSite } from '../test/demo/site';
import { findChromium, offlineFlags, UserError } from './chromium';
import { launch, loadCatalog, type Extension } from './extension';
import { follow, print, summarise } from './report';
import { submit } from './submit';

const USAGE = `Usage: npm start -- [list] [--to folder] [--headless]

  list        A file of links to download. Without one, a local demo site is used.
  --to        Where the files go, in place of your Downloads folder.
  --headless  Show no window, print progress, and exit. This is the default without a display.`;

interface Options {
  list?: string;
  to?: string;
  headless: boolean;
}

function readOptions(): Options | undefined {
  const options = {
    to: { type: 'string' },
    headless: { type: 'boolean' },
    help: { type: 'boolean', short: 'h' },
  } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (values.help) return undefined;
  if (positionals.length > 1) throw new UserError(USAGE);

  // npm runs scripts in the project's folder, not where the user stands.
  const from = process.env.npm_lifecycle_event === 'start' ? (process.env.INIT_CWD ?? '') : '';
  const [list, to] = [positionals[0], values.to].map((path) => path && resolve(from, path));
  if (list && !statSync(list, { throwIfNoEntry: false })?.isFile()) throw new UserError(`There is no file ${list}.`);
  const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
  return { list, to, headless: values.headless ?? !hasDisplay };
}

async function run({ list, to, headless }: Options, scratch: string): Promise<number> {
  findChromium();
  loadCatalog();
  const demo = list ? undefined : await startDemoSite();
  const downloads =
    to ?? (demo && headless ? mkdtempSync(join(tmpdir(), 'mosey-demo-')) : join(homedir(), 'Downloads'));
  // A window's profile is kept, so that its queue and sign-ins are there next time.
  const profile = headless ? join(scratch, 'profile') : join(homedir(), '.mosey', 'profile');
  const extension = await launch({ profile, downloads, headless, flags: demo && headless ? offlineFlags() : [] });
  process.once('SIGINT', () => void extension.context.close());

  try {
    if (demo && !headless) return await showDemo(extension, demo);
    const file = list ?? join(scratch, 'demo.txt');
    if (demo) writeFileSync(file, demo.links.join('\n'));
    const leftOut = await submit(extension, file);
    if (leftOut.text) print(leftOut.text);

    const page = await extension.open(headless ? 'options' : 'panel');
    if (!headless) return await untilClosed(extension);
    await follow(page);
    const whole = await summarise(page, downloads);
    return demo || (whole && !leftOut.links) ? 0 : 1;
  } finally {
    await extension.context.close();
  }
}

async function showDemo(extension: Extension, demo: DemoSite): Promise<number> {
  const page = await extension.open('options');
  await page.evaluate((text) => chrome.storage.session.set({ draft: { text } }), demo.links.join('\n'));
  await page.goto(demo.page);
  return untilClosed(extension);
}

async function untilClosed({ context }: Extension): Promise<number> {
  print('Mosey is open. Close its browser to end.');
  await context.waitForEvent('close', { timeout: 0 });
  return 0;
}

const scratch = mkdtempSync(join(tmpdir(), 'mosey-'));
let exitCode = 0;
try {
  const options = readOptions();
  if (options) exitCode = await run(options, scratch);
  else print(USAGE);
} catch (error) {
  const closed = error instanceof Error && error.message.includes('has been closed');
  console.error(
    closed
      ? 'Stopped before the end.'
      : error instanceof UserError || error instanceof TypeError
        ? error.message
        : error,
  );
  exitCode = 1;
}
rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
process.exit(exitCode);
