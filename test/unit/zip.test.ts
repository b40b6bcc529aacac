import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { contentOf } from '../../src/core/output/entry';
import { writeZip } from '../../src/core/output/zip';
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

test('a stored entry has its checksum and size ahead of it, as readers of streams need', async () => {
  const zip = await zipOf({ 'a.pdf': Buffer.from('123456789') });
  const [flags, method] = [zip.readUInt16LE(6), zip.readUInt16LE(8)];
  expect([flags & 8, method, ...[14, 18, 22].map((at) => zip.readUInt32LE(at))]).toEqual([0, 0, 0xcbf43926, 9, 9]);
  expect(zip.readUInt32LE(30 + 'a.pdf'.length + 9)).toBe(0x02014b50);
});
