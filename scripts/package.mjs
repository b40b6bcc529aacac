// Writes the zips for the stores. Names are sorted and times fixed, so that one commit always gives the same bytes.
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';

const OUT = 'dist/packages';
/** A zip holds local time, so this is the same in every time zone. */
const MTIME = new Date(2020, 0, 1);
/** Named one by one, so that nothing else that lies in the checkout is sent to a store. */
const SOURCE = [
  ...['cli', 'docs', 'public', 'scripts', 'src', 'test'].flatMap((folder) =>
    filesBelow(folder).map((path) => `${folder}/${path}`),
  ),
  ...'CHANGELOG.md LICENSE README.md manifest.json package.json package-lock.json tsconfig.json vite.config.ts'.split(
    ' ',
  ),
];

function filesBelow(folder) {
  return readdirSync(folder, { recursive: true })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => !/(^|\/)\./.test(path) && statSync(join(folder, path)).isFile());
}

function pack(name, root, paths) {
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  const entries = paths.toSorted().map((path) => [path, readFileSync(join(root, path))]);
  const zip = join(OUT, `mosey-${name}-${version}.zip`);
  writeFileSync(zip, zipSync(Object.fromEntries(entries), { level: 9, mtime: MTIME }));
  console.log(zip);
}

mkdirSync(OUT, { recursive: true });
for (const browser of ['chrome', 'firefox']) pack(browser, `dist/${browser}`, filesBelow(`dist/${browser}`));
pack('source', '.', SOURCE);
