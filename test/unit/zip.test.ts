import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { contentOf } from '../../src/core/archive/entry';
import { writeZip } from '../../src/core/archive/zip';
import { bytesFor } from '../support/site';

async function zipOf(files) {
  const entries = Object.entries(files).map(([path, bytes]) => ({
    path,
    modifiedAt: Date.now(),
    content: contentOf([bytes]),
  }));
  const chunks = [];
  for await (const chunk of writeZip(entries)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

test('another reader gets back empty, compressed and stored files under their names', async () => {
  const files = {
    empty: new Uint8Array(0),
    'été/text.txt': new Uint8Array(50_000).fill(97),
    'b.pdf': new Uint8Array(bytesFor('b')),
  };
  const zip = await zipOf(files);
  expect(unzipSync(new Uint8Array(zip))).toEqual(files);
  expect(zip.length).toBeLessThan(4000);
});

test('more entries than 16 bits can count are all there, in order', { timeout: 60_000 }, async () => {
  const names = Array.from({ length: 66_000 }, (_, nth) => `f${nth}`);
  const zip = await zipOf(Object.fromEntries(names.map((name) => [name, new Uint8Array(1)])));
  expect(Object.keys(unzipSync(zip))).toEqual(names);
});
