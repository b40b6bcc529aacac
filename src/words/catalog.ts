import type messages from '../../public/_locales/en/messages.json';

export type Key = keyof typeof messages;
type Stem<K> = K extends `${infer Name}_other` ? Name : never;

export type Lookup = (key: string, substitutions: string[]) => string;

let lookup: Lookup = (key) => key;

/** Says where strings come from: the browser's `i18n`, or for the command line, the catalogue's file. */
export function setCatalog(source: Lookup): void {
  lookup = source;
}

const numbers = new Intl.NumberFormat(undefined, { maximumFractionDigits: 2 });

export const formatNumber = (value: number): string => numbers.format(value);

export function t(key: Key, ...values: (string | number)[]): string {
  return lookup(
    key,
    values.map((value) => (typeof value === 'number' ? formatNumber(value) : value)),
  );
}

export function counted(stem: Stem<Key>, count: number): string {
  const form = new Intl.PluralRules(t('language')).select(count);
  return lookup(`${stem}_${form}`, [formatNumber(count)]) || t(`${stem}_other`, count);
}

/** Joins the parts of a status line that are there. */
export function line(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}
