import { OPTION_NAMES, OPTIONS, type Option, type OptionName, type TakeOptions } from './options';
import type { Take } from './take';
import { linked } from './takes/linked';
import { links } from './takes/links';
import { listed } from './takes/listed';
import { pictures } from './takes/pictures';
import { site } from './takes/site';

/** By the name that a batch stores. Each has the strings `take_`, `takeHint_` and `foundNothing_` with its name. */
export const TAKES = { links, listed, linked, pictures, site } satisfies Record<string, Take>;

export type TakeName = keyof typeof TAKES;
export const TAKE_NAMES = Object.keys(TAKES) as TakeName[];

/** What the user chose to take from a batch's links. */
export interface Choices extends TakeOptions {
  /** By default, the first. */
  take?: TakeName;
  /** Found links that the user has seen and does not want. */
  unticked?: readonly string[];
  /** Ask the Wayback Machine for each link, and not its own host. */
  fromArchive?: boolean;
}

export const nameOfTake = ({ take = 'links' }: Choices): TakeName => take;
export const takeOf = (choices: Choices): Take => TAKES[nameOfTake(choices)];

export const boundOf = (choices: Choices, name: 'levels' | 'mostLinks', take = takeOf(choices)): number =>
  choices[name] ?? take.options[name]?.usual ?? Infinity;

/** Options as they were ticked or typed. A list is typed in pieces. */
export type Typed = Partial<Record<OptionName, boolean | string | string[]>>;

/** Those that fit a take, unless another one rules them out. */
export function optionsFor(take: TakeName, typed: Typed): OptionName[] {
  const fitting = OPTION_NAMES.filter((name) => name in TAKES[take].options);
  return fitting.filter((name) => {
    const option = OPTIONS[name];
    return !(option.kind === 'switch' && option.unless && fitting.includes(option.unless) && typed[option.unless]);
  });
}

/** What does not fit the take does not count. */
export function choicesFor(take: TakeName, typed: Typed): Choices {
  const valueOf = (option: Option, given: Typed[OptionName]): unknown => {
    if (!given || given === true) return given || undefined;
    return option.kind === 'list' ? [given].flat().flatMap(option.read) : Number(given);
  };
  const values = optionsFor(take, typed).map((name) => [name, valueOf(OPTIONS[name], typed[name])] as const);
  return { take: take === 'links' ? undefined : take, ...Object.fromEntries(values) };
}
