// `npm run bench -- [name ...]`. Each benchmark prints its figures, and fails the run if it misses its floor.
import { cpus } from 'node:os';
import { largeZips, smallZip } from './archives';
import { bigQueue } from './big-queue';
import { bucket, linkedFiles } from './collections';
import { firefox } from './firefox';
import { checkAgain, hundredChecks, chosenFolder, commandStart } from './keeping';
import { learning } from './learning';
import { firefoxLibrary, library } from './library';
import { listing } from './listing';
import { looking, pageCost } from './looks';
import { manners } from './manners';
import { pasting } from './pasting';
import { picking } from './picking';
import { reading } from './reading';
import { rivals } from './rivals';
import { scheduling } from './scheduling';
import { largeSite, pageCopies, siteCopy } from './sites';
import { endurance, largeFile, papers, smallFiles } from './throughput';
import { timeLeft } from './time-left';

const BENCHMARKS = {
  scheduling,
  learning,
  manners,
  timeLeft,
  pasting,
  picking,
  reading,
  smallFiles,
  papers,
  largeFile,
  firefox,
  bigQueue,
  listing,
  pageCopies,
  pageCost,
  looking,
  siteCopy,
  largeSite,
  bucket,
  linkedFiles,
  checkAgain,
  hundredChecks,
  library,
  firefoxLibrary,
  commandStart,
  chosenFolder,
  smallZip,
  largeZips,
  endurance,
  rivals,
};

const names = process.argv.slice(2);
const unknown = names.filter((name) => !(name in BENCHMARKS));
if (unknown.length > 0) {
  console.error(`No benchmark ${unknown.join(', ')}. There are: ${Object.keys(BENCHMARKS).join(', ')}.`);
  process.exit(2);
}

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
const misses = [];
for (const name of names.length > 0 ? names : Object.keys(BENCHMARKS)) {
  console.log(`\n## ${name}`);
  await BENCHMARKS[name]((holds, floor) => holds || misses.push(`${name}: ${floor}`));
}
for (const miss of misses) console.log(`MISSED ${miss}`);
process.exit(misses.length > 0 ? 1 : 0);
