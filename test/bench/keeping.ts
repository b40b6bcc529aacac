// Checking a source again, beside wget; the command's start; and a chosen folder.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { askFrom } from '../../cli/extension';
import { until } from '../support/browser';
import { chooseDrive } from '../support/chosen-folder';
import { offlineChromium } from '../support/offline-chromium';
import { Site } from '../support/site';
import { median, onStage, round, seconds } from './measure';
import { takeAll } from './sites';
import { serveLarge } from './throughput';

const run = promisify(execFile);
const DATE = 'Mon, 05 Jan 2026 10:00:00 GMT';
const SIDE = 100;

async function inScratch(work) {
  const folder = mkdtempSync(join(tmpdir(), 'mosey-bench-'));
  return work(folder).finally(() => rmSync(folder, { recursive: true }));
}

/** A hundred folders of a hundred files, listed as nginx does. */
function serveTree(site) {
  const row = (name, size) => `<a href="${name}">${name}</a>      05-Jan-2026 10:00      ${size}\n`;
  site.on('127.0.0.1', ({ path, headers, page, send }) => {
    if (path.endsWith('.txt') && headers['if-modified-since'] === DATE) return send(304);
    if (!path.endsWith('/')) return send(200, { 'last-modified': DATE }, path.padEnd(3000, ' text'));
    const rows = Array.from({ length: SIDE }, (_, nth) =>
      path === '/pub/' ? row(`${nth}/`, '-') : row(`${nth}.txt`, 3000),
    );
    return page(`<html><title>Index of ${path}</title><h1>Index of ${path}</h1><pre>${rows.join('')}</pre></html>`);
  });
  return site.url('127.0.0.1', '/pub/');
}

export function checkAgain(floor) {
  return onStage(async (mosey, site) => {
    const url = serveTree(site);
    const timed = async (name, work) => {
      site.log.length = 0;
      const took = await seconds(work);
      console.log(`${name}: ${round(took)} s, ${site.log.length} requests`);
      return { took, requests: site.log.length };
    };
    const theirs = await inScratch(async (cwd) => {
      const wget = () => run('wget', ['-q', '--no-proxy', '-N', '-r', '-np', url], { cwd });
      await wget();
      return timed('wget -N -r', wget);
    });
    const { tally } = await takeAll(mosey, url, { take: 'What they list' });
    const check = await checkerIn(mosey);
    await timed(`Mosey, ${tally.saved} files, first check`, check);
    const ours = await timed('second check', check);
    floor(ours.requests <= theirs.requests, 'no more requests than wget');
    floor(ours.took <= theirs.took, 'no longer than wget');
  });
}

/** Gives a function that clicks Check again in the panel, and waits for that run's end. */
async function checkerIn(mosey) {
  const panel = await mosey.open('panel');
  const newest = async () =>
    (await sleep(20).then(() => askFrom(panel, 'status', { hosts: 0, batches: 1 }))).batches[0];
  return async () => {
    const { id } = await newest();
    await panel.getByRole('button', { name: /^Check again/ }).click();
    await until(() => newest().then((batch) => batch.id !== id && batch.state === 'ended'), 600);
  };
}

export function hundredChecks(floor) {
  return onStage(async (mosey, site) => {
    await takeAll(mosey, `${serveTree(site)}0/`, { take: 'What they list' });
    const [check, times] = [await checkerIn(mosey), []];
    for (let nth = 0; nth < 100; nth++) times.push(await seconds(check));
    const [early, late] = [median(times.slice(1, 10)), median(times.slice(-9))];
    console.log(`100 files: checks 2 to 10 take ${round(early)} s each, and 92 to 100 take ${round(late)} s`);
    floor(late <= 1.1 * early, 'the last checks no longer than the first');
  });
}

export async function commandStart(floor) {
  const site = await Site.start();
  const waits = await inScratch(async (folder) => {
    const env = { ...process.env, HOME: folder, CHROMIUM: offlineChromium(join(folder, 'chromium')) };
    const found = [];
    for (const host of ['a.test', 'b.test', 'c.test', 'd.test']) {
      const startedAt = Date.now();
      const flags = [site.url(host, '/one.pdf'), '--headless', '--to', join(folder, 'got')];
      const took = await seconds(() => run(process.execPath, ['dist/mosey.js', ...flags], { env }));
      found.push((site.asked(host)[0].at - startedAt) / 1000);
      console.log(`First request after ${found.at(-1)} s, ended after ${round(took)} s`);
    }
    return found;
  }).finally(() => site.stop());
  floor(median(waits) < 5, 'the first request within 5 s');
}

export function chosenFolder(floor) {
  return onStage(async (mosey, site) => {
    const { took, grewMB, tally } = await takeAll(mosey, serveLarge(site, 1024), { prepare: chooseDrive });
    console.log(`One file of 1 GiB: ${round(took)} s, ${grewMB} MB`);
    floor(tally.saved === 1 && grewMB < 300, 'saved in under 300 MB');
  });
}
