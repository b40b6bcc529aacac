// Draws the PNG icons from docs/images/icon.svg: npx tsx scripts/icons.mjs
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { findChromium, offlineFlags } from '../cli/chromium.ts';

const browser = await chromium.launch({ executablePath: findChromium(), args: offlineFlags() });
for (const size of [16, 32, 48, 128]) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  await page.setContent(`<body style="margin:0;display:grid">${readFileSync('docs/images/icon.svg', 'utf8')}`);
  await page.screenshot({ path: `public/icons/${size}.png`, omitBackground: true });
}
await browser.close();
