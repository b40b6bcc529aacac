// The runs that open a window, and end when it is closed.
import { once } from 'node:events';
import { join } from 'node:path';
import { DAY, SECOND } from '../src/core/base/time';
import { httpUrl } from '../src/core/url/address';
import type { DemoSite } from '../test/demo/site';
import { UserError } from './chromium';
import { batchOptions } from './download';
import { askFrom, handOver, launch, type Extension, type Launch } from './extension';
import { checkWritable, usualHome, type Home } from './home';
import type { List } from './inputs';
import { HAS_DISPLAY, type Options } from './options';
import { say } from './terminal';

const SIGNED_IN_MS = 30 * DAY;

async function inWindow(
  where: Pick<Launch, 'profile' | 'downloads'>,
  signal: AbortSignal,
  show: (extension: Extension) => Promise<string>,
): Promise<void> {
  const extension = await launch({ ...where, headless: false, flags: [] });
  try {
    say(await show(extension));
    await Promise.race([
      extension.context.waitForEvent('close', { timeout: 0 }),
      signal.aborted || once(signal, 'abort'),
    ]);
    signal.throwIfAborted();
  } finally {
    await extension.context.close();
  }
}

/** Its profile is kept, so that its queue and sign-ins are there next time. */
export function openMosey(
  options: Options & { to: string },
  given: List | DemoSite,
  signal: AbortSignal,
): Promise<void> {
  checkWritable(options.to);
  return inWindow({ profile: join(usualHome(), 'profile'), downloads: options.to }, signal, async (extension) => {
    const page = await extension.open('panel');
    await askFrom(page, 'settings', options.limits);
    if ('chunks' in given) await handOver(page, 'start', given, batchOptions(options, given));
    else await page.goto(given.page);
    return 'Mosey is open. Close its browser to end.';
  });
}

export async function login([address = '', another]: string[], home: Home, signal: AbortSignal): Promise<void> {
  const url = httpUrl(address) ?? httpUrl(`https://${address}`);
  if (!url || another) throw new UserError('Usage: mosey login <address>');
  if (!HAS_DISPLAY) throw new UserError('Signing in needs a window, and there is no display.');
  await home.waitForTurn(signal);
  home.stageIn();
  await inWindow({ profile: home.profile, downloads: process.cwd() }, signal, async ({ context }) => {
    await (await context.newPage()).goto(url.href).catch(() => {});
    setInterval(() => void keepSessions(context).catch(() => {}), 500).unref();
    return 'Sign in, then close the browser. Later runs without a window will be signed in too.';
  });
}

/** Most sign-ins would end with the browser. */
async function keepSessions(context: Extension['context']): Promise<void> {
  const fleeting = (await context.cookies()).filter(({ expires }) => expires < 0);
  await context.addCookies(fleeting.map((cookie) => ({ ...cookie, expires: (Date.now() + SIGNED_IN_MS) / SECOND })));
}
