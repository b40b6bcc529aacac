import { resolve } from 'node:path';
import { parseArgs, type ParseArgsConfig } from 'node:util';
import { MAX_LINKS } from '../src/core/base/limits';
import type { BatchOptions } from '../src/core/output/batch-options';
import { FORMATS } from '../src/core/output/formats';
import { unknownToken } from '../src/core/output/template';
import { DEFAULTS, inRange, RANGES, type NumberSetting, type Settings } from '../src/core/settings/settings';
import { OPTION_NAMES, OPTIONS, type OptionName } from '../src/core/take/options';
import { choicesFor, TAKE_NAMES, TAKES, type Choices, type TakeName, type Typed } from '../src/core/take/takes';
import { UserError } from './chromium';

const takesWith = (name: OptionName): string => TAKE_NAMES.filter((take) => name in TAKES[take].options).join(', ');

function helpFor(name: OptionName): string {
  const option = OPTIONS[name];
  const value = option.kind === 'list' ? option.value : option.kind === 'count' ? 'N' : '';
  return `  ${`--${option.flag} ${value}`.padEnd(21)} ${option.help} (${takesWith(name)})`;
}

export const HELP = `Usage: mosey [links or files]... [options]
       mosey login <address>
       mosey verify <folder>
       mosey search <words>

Downloads links as fast as each host allows. "-" reads them from standard input. With none, a local demo site is used.
The same command again carries on, or once it has finished, fetches only what is new.

Where
  --to FOLDER           In place of your Downloads folder
  --folder NAME         Inside that; "." is --to itself (default: Mosey/<host>)
  --name TEMPLATE       Such as "{host}/{path}/{name}.{ext}"
  --save-as FORMAT      files, ${Object.keys(FORMATS).join(', ')}
  --saved-before WHAT   skip, or again (default: ask whether they have changed)

What
  --take WHAT           ${TAKE_NAMES.join(', ')}
${OPTION_NAMES.map(helpFor).join('\n')}
  --no-ranges           Take [1-9] and {a,b} in a link as they stand

How fast
  --min-gap SECONDS     Between requests to one host (default: ${DEFAULTS.minGapMs / 1000})
  --at-once N           Downloads in all (default: ${DEFAULTS.downloadsAtOnce})
  --per-host N          Downloads from one host (default: ${DEFAULTS.atOncePerHost})
  --rate N              Requests a second in all; 0 is no limit (default: ${DEFAULTS.requestsPerSecond})
  --burst N             Requests that may go at once under --rate (default: ${DEFAULTS.burst})
  --bandwidth KB        Kilobytes a second; 0 is no limit
  --retries N           For each link (default: ${DEFAULTS.retries})

Output
  --headless            Show no window, and exit at the end. The default without a display, and with --json.
  --json                One result for each line of standard output
  --dry-run             List the links, and ask nothing of any host
  --help, --version

Examples
  mosey links.txt --to papers --folder . --headless
  mosey https://example.org/pub/ --take listed --only csv --headless
  mosey https://example.org/docs/ --take site --save-as zip --headless

It exits with 0 if all was saved, 1 if not, and 130 on Ctrl-C.`;

const LIMITS = {
  'min-gap': 'minGapMs',
  'at-once': 'downloadsAtOnce',
  'per-host': 'atOncePerHost',
  rate: 'requestsPerSecond',
  burst: 'burst',
  bandwidth: 'bytesPerSecond',
  retries: 'retries',
} satisfies Record<string, NumberSetting>;

const [text, flag] = [{ type: 'string' }, { type: 'boolean' }] as const;
const FLAGS = {
  ...(Object.fromEntries(Object.keys(LIMITS).map((name) => [name, text])) as Record<keyof typeof LIMITS, typeof text>),
  to: text,
  folder: text,
  name: text,
  'save-as': text,
  'saved-before': text,
  take: text,
  ...Object.fromEntries(
    Object.values(OPTIONS).map((one) => [
      one.flag,
      one.kind === 'switch' ? flag : { ...text, multiple: one.kind === 'list' },
    ]),
  ),
  'no-ranges': flag,
  headless: flag,
  json: flag,
  'dry-run': flag,
  version: flag,
  help: { ...flag, short: 'h' },
} as const satisfies ParseArgsConfig['options'];

export interface Options {
  does: 'download' | 'dryRun' | 'login' | 'verify' | 'search' | 'help' | 'version';
  /** Links, files and `-`. */
  inputs: string[];
  /** Where relative paths start. */
  cwd: string;
  to?: string;
  folder?: string;
  template: string;
  expand: boolean;
  choices: Partial<BatchOptions>;
  /** Only those that were given. */
  limits: Partial<Settings>;
  headless: boolean;
  json: boolean;
}

export const USUAL_LIMITS: Partial<Settings> = Object.fromEntries(
  Object.values(LIMITS).map((name) => [name, DEFAULTS[name]]),
);
export const HAS_DISPLAY = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

function parse(): ReturnType<typeof parseArgs<{ options: typeof FLAGS; allowPositionals: true }>> {
  try {
    return parseArgs({ options: FLAGS, allowPositionals: true });
  } catch (error) {
    throw new UserError(`${String(error).replace(/^\S+ \S+: |\. To specify.*/gs, '')}. See mosey --help.`);
  }
}

/** `usual` is the word for having none. */
function oneOf<Word extends string>(
  name: string,
  given: string | undefined,
  usual: string,
  words: readonly Word[],
): Word | undefined {
  const word = words.find((one) => one === given?.toLowerCase());
  if (!word && (given?.toLowerCase() ?? usual) !== usual)
    throw new UserError(`--${name} takes one of: ${[...new Set([usual, ...words])].join(', ')}.`);
  return word;
}

function numberIn(name: string, given: string | undefined, range: Parameters<typeof inRange>[0]): number | undefined {
  if (given === undefined) return undefined;
  if (given.trim() && inRange(range, Number(given))) return Number(given) * range.unit;
  throw new UserError(`--${name} takes a ${range.whole ? 'whole ' : ''}number from ${range.min} to ${range.max}.`);
}

function choicesIn(values: Record<string, Typed[OptionName]>, take: TakeName): Choices {
  const given = OPTION_NAMES.filter((name) => values[OPTIONS[name].flag] !== undefined);
  for (const name of given) {
    const option = OPTIONS[name];
    if (!(name in TAKES[take].options))
      throw new UserError(`--${option.flag} does not fit --take ${take}. It is for: ${takesWith(name)}.`);
    if (option.kind === 'count')
      numberIn(option.flag, String(values[option.flag]), { min: option.least, max: MAX_LINKS, unit: 1, whole: true });
  }
  return choicesFor(take, Object.fromEntries(given.map((name) => [name, values[OPTIONS[name].flag]])));
}

export function readOptions(): Options {
  const { values, positionals } = parse();
  const verb = (['login', 'verify', 'search'] as const).find((one) => one === positionals[0]);
  const take = oneOf('take', values.take, 'links', TAKE_NAMES) ?? 'links';
  const template = values.name ?? DEFAULTS.template;
  const unknown = unknownToken(`${values.folder ?? ''}/${template}`);
  if (unknown) throw new UserError(`There is no name token ${unknown}.`);
  const limits = (Object.keys(LIMITS) as (keyof typeof LIMITS)[]).map(
    (name) => [LIMITS[name], numberIn(name, values[name], RANGES[LIMITS[name]])] as const,
  );
  // npm runs scripts in the project's folder, not where the user stands.
  const cwd = resolve(process.env.npm_lifecycle_event === 'start' ? (process.env.INIT_CWD ?? '') : '');
  return {
    does: values.help ? 'help' : values.version ? 'version' : (verb ?? (values['dry-run'] ? 'dryRun' : 'download')),
    inputs: positionals.slice(verb ? 1 : 0),
    cwd,
    to: values.to && resolve(cwd, values.to),
    folder: values.folder,
    template,
    expand: !values['no-ranges'],
    choices: {
      ...choicesIn(values, take),
      saveAs: oneOf('save-as', values['save-as'], 'files', Object.keys(FORMATS)),
      savedBefore: oneOf('saved-before', values['saved-before'], 'ask', ['skip', 'again'] as const),
    },
    limits: Object.fromEntries(limits.filter(([, value]) => value !== undefined)),
    headless: values.headless ?? values.json ?? !HAS_DISPLAY,
    json: values.json ?? false,
  };
}
