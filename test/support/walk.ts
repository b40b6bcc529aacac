import { createHash } from 'node:crypto';
import { posix } from 'node:path';

/** Follows every local address from a file on a disk that is a map. */
export function walk(disk, start = 'Contents.html') {
  const [reached, dead, web] = [new Set([start]), new Set(), new Set()];
  for (const path of reached) {
    const text = /\.(html|css)$/.test(path) ? String(disk.get(path)) : '';
    for (const [, address] of text.matchAll(/(?: href=| src=| srcset=|url\(|@import )"(?!data:|mailto:)([^"# ]+)/g)) {
      const to = posix.join(posix.dirname(path), decodeURIComponent(address));
      if (address.startsWith('http')) web.add(address);
      else (disk.has(to) ? reached : dead).add(to);
    }
  }
  return { reached: [...reached].sort(), dead: [...dead], web: [...web].sort() };
}

/** The files that SHA256SUMS gets wrong, or lacks. */
export function wrongSums(disk, name = 'SHA256SUMS') {
  const lines = String(disk.get(name)).trim().split('\n');
  const sums = new Map(lines.map((line) => [line.slice(66), line.slice(0, 64)]));
  const files = [...disk.keys()].filter((path) => !/^(manifest|SHA256SUMS|Contents|_mosey\/[^/]*$)/.test(path));
  const sumOf = (path) => disk.has(path) && createHash('sha256').update(disk.get(path)).digest('hex');
  return [...new Set([...files, ...sums.keys()])].filter((path) => sums.get(path) !== sumOf(path));
}
