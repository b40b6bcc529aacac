import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { chromium, type BrowserContext, type Page } from 'playwright-core';
import type { ListIndex } from '../src/core/lists/list';
import type { BatchOptions } from '../src/core/output/batch-options';
import { LIBRARY_PAGE } from '../src/platform/library-page';
import { packList, type Message, type Name, type ReplyOf, type RequestOf } from '../src/protocol';
import { setCatalog } from '../src/words/catalog';
import { findChromium, INSTALL_ADVICE, UserError } from './chromium';
import { prepareProfile, renewWorker } from './profile';
import manifest from '../manifest.json' with { type: 'json' };

export const BUILT = fileURLToPath(new URL('../dist/chrome', import.meta.url));
export const PAGES = {
  popup: manifest.action.default_popup,
  panel: manifest.side_panel.default_path,
  options: manifest.options_ui.page,
  library: LIBRARY_PAGE.slice(1),
};

export interface Launch {
  profile: string;
  downloads: string;
  headless: boolean;
  flags: string[];
}

export interface Extension {
  context: BrowserContext;
  open(page: keyof typeof PAGES): Promise<Page>;
}

/** Starts Chromium with the built extension in it. */
export async function launch({ profile, downloads, headless, flags }: Launch): Promise<Extension> {
  const executablePath = findChromium();
  const cannotLoad = (error: unknown): never => {
    const [reason] = String(error).split('\n');
    throw new UserError(`${executablePath} did not load Mosey (${reason}). Is it open already? ${INSTALL_ADVICE}`);
  };
  prepareProfile(profile, downloads);
  renewWorker(profile, BUILT);
  const context = await chromium
    .launchPersistentContext(profile, {
      executablePath,
      headless,
      viewport: null,
      handleSIGINT: false,
      handleSIGTERM: false,
      // Root cannot use the sandbox; everyone else should.
      chromiumSandbox: process.getuid?.() !== 0,
      ignoreDefaultArgs: ['--disable-extensions'],
      args: [`--load-extension=${BUILT}`, ...flags],
    })
    .catch(cannotLoad);

  const isOurs = (worker: { url(): string }): boolean => /^chrome-extension:.*service-worker-loader/.test(worker.url());
  const worker =
    context.serviceWorkers().find(isOurs) ??
    (await context
      .waitForEvent('serviceworker', { predicate: isOurs, timeout: 20_000 })
      .catch(async (error: unknown) => {
        await context.close();
        return cannotLoad(error);
      }));

  // Playwright takes downloads over, and renames them.
  const session = await context.browser()?.newBrowserCDPSession();
  await session?.send('Browser.setDownloadBehavior', { behavior: 'default' });

  return {
    context,
    async open(name) {
      const page = await context.newPage();
      await page.goto(new URL(`/${PAGES[name]}`, worker.url()).href);
      return page;
    },
  };
}

/** Sends the worker a message from one of the extension's pages. */
export function askFrom<N extends Name>(page: Page, name: N, request: RequestOf<N>): Promise<ReplyOf<N>> {
  const message: Message = { name, request };
  return page.evaluate((sent) => chrome.runtime.sendMessage<unknown, unknown>(sent), message as unknown) as Promise<
    ReplyOf<N>
  >;
}

/** A list's Blob must be made in the browser. */
export function handOver(
  page: Page,
  name: 'start' | 'carryOn',
  { chunks, index }: { chunks: string[]; index: ListIndex },
  options: BatchOptions,
): Promise<number> {
  const { ends } = packList(chunks, index);
  return page.evaluate(
    (sent) => {
      const list = { chunks: new Blob(sent.chunks), ends: sent.ends, index: sent.index };
      return chrome.runtime.sendMessage<unknown, number>({ name: sent.name, request: { list, options: sent.options } });
    },
    { name, chunks, ends, index, options },
  );
}

/** Lets the command line use the extension's own words. */
export function loadCatalog(): void {
  const catalog = JSON.parse(readFileSync(`${BUILT}/_locales/en/messages.json`, 'utf8')) as Record<
    string,
    { message: string }
  >;
  setCatalog(
    (key, values) => catalog[key]?.message.replace(/\$(\d)/g, (_, nth: string) => values[Number(nth) - 1] ?? '') ?? '',
  );
}
