// Fails if any regular expression in the source can take more than linear time. Nearly all of them read text from
// outside, so none is excused.
import { mkdirSync, readdirSync, readFileSync, writeFileSync, existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, resolve } from 'node:path';
import pLimit from 'p-limit';
import { check } from 'recheck';
import { parseSync, Visitor } from 'vite';

const PASSED = 'node_modules/.cache/mosey/regexes.json';
/** Bounds in steps and none in time, so that a busy machine gives the same verdicts. */
const BOUNDS = {
  timeout: null,
  seedingTimeout: null,
  incubationTimeout: null,
  attackTimeout: null,
  attackLimit: 2e7,
  maxAttackStringSize: 20_000,
  maxIteration: 2,
  maxInitialGenerationSize: 100,
  maxGenerationSize: 30,
};

/** Those that are put together as their module loads. */
async function builtIn(file) {
  const built = [];
  const Real = RegExp;
  const note = (made) => (new Error().stack.split('\n')[3].includes(file) && built.push(made), made);
  globalThis.RegExp = new Proxy(Real, { construct: (_, args) => note(new Real(...args)) });
  await import(`${resolve(file)}?regexes`).finally(() => (globalThis.RegExp = Real));
  return built;
}

async function regexesIn(file) {
  const text = readFileSync(file, 'utf8');
  const found = [];
  let calls = 0;
  const call = ({ callee }) => void (calls += Number(callee.name === 'RegExp'));
  new Visitor({
    Literal({ regex, start }) {
      const at = regex && `${file}:${text.slice(0, start).split('\n').length}`;
      if (regex) found.push({ at, source: regex.pattern, flags: regex.flags });
    },
    NewExpression: call,
    CallExpression: call,
  }).visit(parseSync(file, text).program);
  const built = calls > 0 ? await builtIn(file) : [];
  if (built.length < calls) throw new Error(`${file} makes a regular expression after it has loaded, unchecked`);
  return [...found, ...built.map(({ source, flags }) => ({ at: file, source, flags }))];
}

const roots = process.argv.length > 2 ? process.argv.slice(2) : ['src', 'cli'];
const files = roots.flatMap((root) => readdirSync(root, { recursive: true }).map((path) => `${root}/${path}`));
const all = [];
for (const file of files.filter((path) => /\.tsx?$/.test(path))) all.push(...(await regexesIn(file)));

const passed = new Set(existsSync(PASSED) ? JSON.parse(readFileSync(PASSED, 'utf8')) : []);
const inTurn = pLimit(availableParallelism());
const judge = async ({ at, source, flags }) => {
  const key = `/${source}/${flags}`;
  if (passed.has(key)) return;
  const { status, complexity, attack, error } = await check(source, flags, BOUNDS);
  if (status === 'safe') return void passed.add(key);
  console.error(`${at}: ${key}\n  ${attack ? `${complexity.summary} on ${attack.pattern}` : error.kind}`);
  process.exitCode = 1;
};
await Promise.all(all.map((one) => inTurn(judge, one)));
mkdirSync(dirname(PASSED), { recursive: true });
writeFileSync(PASSED, JSON.stringify([...passed]));
