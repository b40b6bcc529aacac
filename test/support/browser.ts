// A throwaway Chromium with Mosey in it. The debugger can be let go, since it keeps the worker alive and hides faults.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { findChromium, offlineFlags } from '../../cli/chromium';
import { prepareProfile } from '../../cli/profile';
import { askFrom, BUILT, PAGES } from '../../cli/extension';

export async function until(probe, seconds = 30) {
  for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(25)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`Waited ${seconds} s in vain for ${probe}`);
}

/** The finished files below a folder, by their paths inside it. */
/** For a click that closes its page, which may be gone before it has answered. */
export const closesPage = (click) =>
  click.catch((error) => {
    if (!/closed/.test(error.message)) throw error;
  });

export function filesIn(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const whole = entries.filter((entry) => entry.isFile() && !/^\.|\.(crdownload|part)$/.test(entry.name));
  return whole.map(({ parentPath, name }) => relative(folder, join(parentPath, name))).sort();
}

export class Browser {
  folder = mkdtempSync(join(tmpdir(), 'mosey-test-'));
  downloads = join(this.folder, 'downloads');
  profile = join(this.folder, 'profile');
  #process;
  #connection;
  #endpoint;

  /** `standIns` are real names that are to lead to the local server too. */
  async launch({
    flags = [],
    standIns = [],
    askWhere = false,
    keepsWelcome = false,
    extension = process.env.EXTENSION ?? BUILT,
  } = {}) {
    const isFresh = !existsSync(this.profile);
    prepareProfile(this.profile, this.downloads, askWhere);
    const portFile = join(this.profile, 'DevToolsActivePort');
    rmSync(portFile, { force: true });
    const quiet = [
      '--no-first-run',
      '--disable-gpu',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--password-store=basic',
    ];
    const own = [
      '--headless',
      '--window-size=1280,900',
      '--screen-info={1280x900}',
      '--remote-debugging-port=0',
      `--user-data-dir=${this.profile}`,
      `--load-extension=${extension}`,
    ];
    const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
    this.#process = spawn(
      findChromium(),
      [...quiet, ...own, ...sandbox, ...offlineFlags(standIns), ...flags, 'about:blank'],
      {
        detached: true,
        stdio: 'ignore',
      },
    );
    process.once('exit', this.#kill);
    const port = await until(() => existsSync(portFile) && parseInt(readFileSync(portFile, 'utf8')));
    this.#endpoint = `http://127.0.0.1:${port}`;
    this.origin = `chrome-extension://${new URL((await until(() => this.target('service_worker'))).url).host}`;
    if (isFresh && !keepsWelcome) await this.close(await until(() => this.target('page', 'welcome')));
    return this;
  }

  get pid() {
    return this.#process.pid;
  }

  async target(type, path = '') {
    const targets = await (await fetch(`${this.#endpoint}/json/list`)).json();
    return targets.find(
      (one) =>
        one.type === type &&
        one.url.startsWith('chrome-extension:') &&
        one.url.includes(path) &&
        !/thunk|sorter/.test(one.url),
    );
  }

  async close(target) {
    if (target) await fetch(`${this.#endpoint}/json/close/${target.id}`);
  }

  async context() {
    this.#connection ??= await chromium.connectOverCDP(this.#endpoint, { noDefaults: true });
    const [context] = this.#connection.contexts();
    context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 30_000));
    return context;
  }

  async detach() {
    await this.#connection?.close();
    this.#connection = undefined;
  }

  /** Closes Mosey's pages and lets the debugger go, as when the user walks away. */
  async walkAway() {
    await this.detach();
    for (const path of Object.values(PAGES)) {
      await until(async () => {
        const target = await this.target('page', path);
        await this.close(target);
        return !target;
      });
    }
  }

  async worker() {
    const context = await this.context();
    const worker = await until(() => context.serviceWorkers().find((one) => one.url().startsWith(this.origin)));
    await until(() => worker.evaluate(() => Boolean(globalThis.chrome?.contextMenus?.onClicked.hasListeners())));
    return worker;
  }

  /** As the browser does after 30 s without events. */
  async endWorker() {
    await this.close(await this.target('service_worker'));
  }

  async visit(url) {
    const page = await (await this.context()).newPage();
    await page.goto(url);
    return page;
  }

  /** One of Mosey's pages, in a tab. */
  open(name) {
    return this.visit(`${this.origin}/${PAGES[name]}`);
  }

  /** The real popup or side panel, once it is open. Playwright sees them only when it connects anew. */
  async real(name) {
    await until(() => this.target('page', PAGES[name]));
    await this.detach();
    const context = await this.context();
    return until(() => context.pages().find((page) => page.url().endsWith(PAGES[name])));
  }

  async realPopup() {
    const worker = await this.worker();
    await until(() =>
      worker.evaluate(() =>
        chrome.action.openPopup().then(
          () => true,
          () => false,
        ),
      ),
    );
    return this.real('popup');
  }

  async ask(name, request) {
    const page = await this.open('options');
    return askFrom(page, name, request).finally(() => page.close());
  }

  /** Pastes links into the popup and clicks Download. */
  async download(links, { settings, folder = 'got', saveAs, take, tick = [], prepare } = {}) {
    if (settings) await this.ask('settings', settings);
    const popup = await this.open('popup');
    await popup.getByRole('tab', { name: 'Paste' }).click();
    await popup.getByRole('textbox', { name: 'Links', exact: true }).fill([links].flat().join('\n'));
    await popup.getByRole('textbox', { name: 'Folder' }).fill(folder);
    await popup.getByRole('combobox', { name: 'Save as' }).selectOption(saveAs ?? 'Files');
    if (take) await popup.getByRole('combobox', { name: 'Take' }).selectOption(take);
    if (tick.length > 0) await popup.getByText('More choices').click();
    for (const name of tick) await popup.getByRole('checkbox', { name }).check();
    await prepare?.(popup);
    await this.start(popup);
  }

  /** Clicks Download in a popup that is open in a tab, and closes it once the batch is stored. */
  async start(popup) {
    await popup.getByRole('button', { name: /^Download \d/ }).click();
    await popup.locator('form[aria-busy=false] button.primary:disabled').waitFor();
    await popup.close();
  }

  files() {
    return filesIn(this.downloads);
  }

  read(path) {
    return readFileSync(join(this.downloads, path));
  }

  async crash() {
    if (!this.#process || this.#process.exitCode !== null || this.#process.signalCode) return;
    this.#connection = undefined;
    process.off('exit', this.#kill);
    this.#kill();
    await once(this.#process, 'exit');
  }

  async stop() {
    await this.crash();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 10 });
  }

  #kill = () => process.kill(-this.#process.pid, 'SIGKILL');
}
