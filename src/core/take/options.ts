// What the user can choose for a take. The popup, the command and the backup are all made from this.
import { DEFAULT_MOST_LINKS } from '../base/limits';

export interface TakeOptions {
  /** The bounds of a crawl: how many pages deep, and how many links in all. */
  levels?: number;
  mostLinks?: number;
  /** Of what is found, only files with these extensions are wanted. With none, every file is. */
  extensions?: readonly string[];
  /** Patterns of addresses. */
  leaveOut?: readonly string[];
  alsoInclude?: readonly string[];
  /** Save pages as they are served: follow none to its file, and copy none with its parts. */
  keepPages?: boolean;
  runScripts?: boolean;
  ignoreRobots?: boolean;
  /** Follow the links of a page that says `nofollow` of them all. */
  followAll?: boolean;
}

export type OptionName = keyof TakeOptions;

/** `flag` and `help` are the command's, and the popup's label is the string of the option's name. */
export type Option = { flag: string; help: string } & (
  | { kind: 'switch'; unless?: OptionName }
  | { kind: 'count'; least: number }
  | { kind: 'list'; value: string; read: (typed: string) => string[] }
);

/** A command is known again by its choices in this order, so add at the end. */
export const OPTIONS: Record<OptionName, Option> = {
  levels: { kind: 'count', least: 0, flag: 'levels', help: 'How many pages deep' },
  mostLinks: {
    kind: 'count',
    least: 1,
    flag: 'page-limit',
    help: `Where a crawl stops; usually ${DEFAULT_MOST_LINKS}`,
  },
  extensions: { kind: 'list', read: readExtensions, flag: 'only', value: 'EXTENSIONS', help: 'Such as "pdf,csv"' },
  leaveOut: {
    kind: 'list',
    read: (typed) => [typed],
    flag: 'leave-out',
    value: 'PATTERN',
    help: 'A piece of an address; may be repeated',
  },
  keepPages: { kind: 'switch', flag: 'keep-pages', help: 'Save pages as they are served' },
  runScripts: {
    kind: 'switch',
    unless: 'keepPages',
    flag: 'run-scripts',
    help: 'Copy pages as their scripts draw them',
  },
  ignoreRobots: { kind: 'switch', flag: 'ignore-robots', help: "Ignore robots.txt's Disallow, and nofollow" },
  alsoInclude: {
    kind: 'list',
    read: (typed) => [typed],
    flag: 'also-include',
    value: 'PATTERN',
    help: "A piece of an address outside the start page's folder; may be repeated",
  },
  followAll: { kind: 'switch', flag: 'follow-all', help: 'Follow the links of pages that say nofollow' },
};

export const OPTION_NAMES = Object.keys(OPTIONS) as OptionName[];

function readExtensions(typed: string): string[] {
  const words = typed.toLowerCase().split(/[\s,;]+/);
  return words.flatMap((word) => word.split(/[^a-z\d]/).at(-1) || []);
}
