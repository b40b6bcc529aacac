// A throwaway Firefox with Mosey in it. Playwright cannot drive the released Firefox, but Puppeteer can.
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { launch } from 'puppeteer-core';
import { askFrom, PAGES } from '../../cli/extension';
import { filesIn, until } from './browser';

const UUID = '6d6f7365-7900-4000-8000-000000000000';

export class Firefox {
  folder = mkdtempSync(join(tmpdir(), 'mosey-test-'));
  downloads = join(this.folder, 'downloads');

  async launch(executablePath, options = {}) {
    const extension = process.env.FIREFOX_EXTENSION ?? resolve('dist/firefox');
    const { gecko } = JSON.parse(readFileSync(join(extension, 'manifest.json'), 'utf8')).browser_specific_settings;
    mkdirSync(this.downloads);
    this.browser = await launch({
      ...options,
      browser: 'firefox',
      executablePath,
      args: ['--remote-allow-system-access'],
      extraPrefsFirefox: {
        'extensions.webextensions.uuids': JSON.stringify({ [gecko.id]: UUID }),
        'browser.download.folderList': 2,
        'browser.download.dir': this.downloads,
        // Only `*.localhost` and one public-looking name are left, which need no look-up.
        'network.dns.disabled': true,
        'network.dns.localDomains': 'drawn.test',
        'network.proxy.type': 0,
        // As users have it. The driver turns it off.
        'security.fileuri.strict_origin_policy': true,
        'network.manage-offline-status': false,
        'privacy.userContext.enabled': true,
        'extensions.webextOptionalPermissionPrompts': false,
      },
    });
    await this.browser.installExtension(extension);
    this.options = await this.open('options');
    return this;
  }

  async visit(url) {
    const page = await this.browser.newPage();
    await page.goto(url);
    return page;
  }

  async open(name, query = '') {
    const page = await this.browser.newPage();
    // It never settles on an extension's page.
    page.goto(`moz-extension://${UUID}/${PAGES[name]}${query}`).catch(() => {});
    await until(() => page.$('main').catch(() => false));
    return page;
  }

  ask(name, request) {
    return askFrom(this.options, name, request);
  }

  /** Pastes links into the popup and clicks Download. */
  async download(links, { settings, saveAs, take } = {}) {
    if (settings) await this.ask('settings', settings);
    const popup = await this.open('popup');
    await fill(popup, 'textarea', [links].flat().join('\n'));
    await fill(popup, '::-p-xpath(//label[contains(., "Folder")]//input)', 'got');
    if (saveAs) await popup.select('::-p-xpath(//select[option="ZIP"])', saveAs);
    if (take) await popup.select('#take', take);
    await click(popup, 'form[aria-busy=false] button.primary:enabled');
  }

  files() {
    return filesIn(this.downloads);
  }

  read(path) {
    return readFileSync(join(this.downloads, path));
  }

  async stop() {
    await this.browser?.close();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 10 });
  }
}

export const textOf = (page) => page.evaluate(() => document.body.innerText);

export async function click(page, selector) {
  await (await until(() => page.$(selector))).click();
}

async function fill(page, selector, text) {
  const field = await until(() => page.$(selector));
  await field.evaluate((box, value) => Object.assign(box, { value }).dispatchEvent(new Event('input')), text);
}
