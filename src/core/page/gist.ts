// What a page says, without what differs with each visit. When in doubt, a difference counts.
import { hashOf, hashOfAll } from '../base/hash';
import { withoutVisitor } from '../url/crawl';
import { withoutLikelySecrets } from '../url/secrets';
import type { Page } from './page';

export interface Gist {
  /** Stands for its title, main text and the targets of the links in that. */
  main: number;
  /** Stands for the same of its menus. */
  around: number;
  /** One number for each of the things that `main` stands for. */
  pieces: Uint32Array;
}

/** A number is noise only where its own words say that it is about the making of this showing. */
const NOISE = new RegExp(
  [
    String.raw`\b(served|generated|rendered|loaded|created|made|executed|processed|erzeugt|generiert|générée?|generada|queries) (in|en) \d[\d.,]{0,12} ?(ms|s|sec|seg|sek|milli)`,
    String.raw`\b(load|render|page|query|execution|generation) time:? \d[\d.,]{0,12}|\b\d{1,5} queries\b`,
    String.raw`\b(served|generated|rendered|cached) (at|on|@) [^:]{0,30}:\d\d:\d\d`,
    String.raw`\b(request|ray|trace|session|correlation)[ -]?id:? ?[\w-]{8,64}`,
  ].join('|'),
  'gi',
);
const SHORT_CHARACTERS = 200;

const withoutNoise = (passage: string): string =>
  passage.length > SHORT_CHARACTERS || !/\d/.test(passage) ? passage : passage.replace(NOISE, '');

/** Without a session, a signature, a form's proof or the time. */
export const lastingAddress = (url: string): string =>
  url.includes('?') || url.includes(';')
    ? withoutLikelySecrets(withoutVisitor(url)).replace(
        /([?&](?:\w{0,20}(?:nonce|csrf|expires)|x-amz-date)=)[^&]*|([?&](?:t|ts|_|time)=)\d{10,13}(?!\d)/gi,
        '$1$2',
      )
    : url;

export function gistOf({ title, passages, sightings, refresh = '' }: Page): Gist {
  // On some pages all the text seems to be in menus.
  const isAllMain = passages.main.length === 0;
  const [main, around] = [[title + refresh, ...passages.marks].map(hashOf), [] as number[]];
  for (const passage of passages.main) main.push(hashOf(withoutNoise(passage)));
  for (const passage of passages.aside) (isAllMain ? main : around).push(hashOf(withoutNoise(passage)));
  for (const { url, inMenu, kind } of sightings)
    if (kind === 'link' || kind === 'media') (inMenu && !isAllMain ? around : main).push(hashOf(lastingAddress(url)));
  return { main: hashOfAll(main), around: hashOfAll(around), pieces: Uint32Array.from(main) };
}
