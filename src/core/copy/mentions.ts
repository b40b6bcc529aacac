// The addresses in a finished copy. Its text has no bare `"`, so they are found without reading it as a page again.
import { escaped } from './fragments';

/** An attribute up to where a place in the page is named: ` href="https://example.org/a`. */
export type Mention = string;

const MENTION = / (?:href|src)="(?!data:)[^"#]+(?:#[!/][^"]*)?/g;
const ON_THE_WEB = / (?:href|src)="https?:[^"#]+(?:#[!/][^"]*)?/g;

export const webMentionsIn = (html: string): Mention[] => [...new Set(html.match(ON_THE_WEB))];

export const withMentions = (html: string, changes: ReadonlyMap<Mention, Mention>): string =>
  changes.size === 0 ? html : html.replace(MENTION, (mention) => changes.get(mention) ?? mention);

/** `isShown`: the page frames or plays it. */
export const readMention = (mention: Mention): { address: string; isShown: boolean } => ({
  address: mention.slice(mention.indexOf('"') + 1).replaceAll('&amp;', '&'),
  isShown: mention.startsWith(' src'),
});

export const mentionOf = (address: string, isShown: boolean): Mention =>
  ` ${isShown ? 'src' : 'href'}="${escaped(address)}`;

/** The part of it by which it is found again. */
export const findablePart = (mention: Mention): Mention => mention.match(MENTION)?.[0] ?? mention;
