// What a page says, without what differs with each visit. When in doubt, a difference counts.
import { hashOf, hashOfAll } from '../base/hash';
import { withoutVisitor } from '../url/crawl';
import { withoutSecrets } from '../url/secrets';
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
const TIMING =
  /\b(served|generated|rendered|loaded|created|made|executed|processed|took|quer(y|ies)|cached?|(load|render|page|execution) time|erzeugt|generiert|générée?|generada)\b/i;
const DURATION = /\d[\d.,]{0,12} ?(ms|s|secs?|sekunden|secondes?|segundos|(milli)?seconds?|queries)\b|\d\d:\d\d:\d\d/gi;
const REFERENCE = /\b(request|ray|trace|session|correlation)[ -]?id:? ?[\w-]{8,}/gi;
const SHORT_CHARACTERS = 200;

function withoutNoise(passage: string): string {
  if (passage.length > SHORT_CHARACTERS || !/\d/.test(passage)) return passage;
  return (TIMING.test(passage) ? passage.replace(DURATION, '') : passage).replace(REFERENCE, '');
}

/** Without a session, a signature, a form's proof or the time. */
export const lastingAddress = (url: string): string =>
  url.includes('?') || url.includes(';')
    ? withoutSecrets(withoutVisitor(url)).replace(
        /([?&](?:\w{0,20}(?:nonce|csrf|expires)|x-amz-date)=)[^&]*|([?&](?:t|ts|_|time)=)\d{10,13}(?!\d)/gi,
        '$1$2',
      )
    : url;

export function gistOf({ title, passages, links, refresh = '' }: Page): Gist {
  // On some pages all the text seems to be in menus.
  const isAllMain = passages.main.length === 0;
  const [main, around] = [[hashOf(title + refresh)], [] as number[]];
  for (const passage of passages.main) main.push(hashOf(withoutNoise(passage)));
  for (const passage of passages.aside) (isAllMain ? main : around).push(hashOf(withoutNoise(passage)));
  for (const { url, inMenu } of links) (inMenu && !isAllMain ? around : main).push(hashOf(lastingAddress(url)));
  return { main: hashOfAll(main), around: hashOfAll(around), pieces: Uint32Array.from(main) };
}
