import { hashOf, hashOfAll } from '../base/hash';
import { withoutFragment } from '../url/address';
import { withoutDates } from './dates';
import { withoutTokens } from './incidentals';
import type { Page } from './page';

/** What a crawl remembers of a page, to know it again. */
export interface Signs {
  /** Stands for its title, main text and the names of what that shows. */
  main: number;
  /** Stands for all its text, and all the addresses in it. */
  whole: number;
}

export interface Trace extends Signs {
  /** One number for each passage of its main text, dates aside, and for each thing that this shows. */
  pieces: Uint32Array;
  /** It says as little as a notice does. */
  isSlight: boolean;
}

/** A longer passage has more to it than a token. */
const SHORT_CHARACTERS = 200;

const mayHaveToken = (passage: string): boolean => passage.length < SHORT_CHARACTERS && /\d/.test(passage);

const asWritten = (url: string, folder: string): string => (url.startsWith(folder) ? url.slice(folder.length) : url);

export function traceOf({ title, passages, sightings, refresh = '', url, isSlight }: Page): Trace {
  // On some pages all the text seems to be in menus.
  const [own, others] = passages.main.length > 0 ? [passages.main, passages.aside] : [passages.aside, []];
  const [whole, main, pieces] = [others.map(hashOf), [] as number[], [] as number[]];
  // On a page that answers to any path, a relative address is another each time.
  const folder = new URL('.', url).href;
  const shown = sightings.flatMap((one) => (one.kind === 'link' || one.inMenu ? [] : asWritten(one.url, folder)));
  for (const passage of [title, ...own, ...shown]) {
    const hash = hashOf(passage);
    const lasting = mayHaveToken(passage) ? withoutTokens(passage) : undefined;
    whole.push(hash);
    main.push(lasting === undefined ? hash : hashOf(lasting));
    pieces.push(lasting === undefined ? hash : hashOf(withoutDates(lasting)));
  }
  const self = withoutFragment(url);
  const addresses = new Set(sightings.map((one) => withoutFragment(one.url)).filter((one) => one !== self));
  return {
    main: hashOfAll(main),
    whole: hashOfAll([...whole, hashOf([refresh, ...addresses].join())]),
    pieces: Uint32Array.from(pieces),
    isSlight,
  };
}
