// Some sites put a fresh value into every link, so that each page seems to have new addresses without end.
import { pageKey } from '../url/crawl';

/** One page can show the same for two values of a key that matters, such as a list's pages past its end. */
const PAGES_FOR_PROOF = 2;

export interface Showing {
  url: string;
  main: number;
}

/** By their places: a query's key, or the number of a path's segment that is no word. */
function valuesIn(address: string): Map<string, string> {
  const { pathname, searchParams } = new URL(address);
  const segments = pathname
    .split('/')
    .flatMap((one, nth) => (one.length >= 6 && /\d/.test(one) ? [[`/${nth}`, one] as const] : []));
  return new Map([...segments, ...Array.from(searchParams, ([key, value]) => [`?${key}`, value] as const)]);
}

function keyWithout(address: string, places: readonly string[]): string {
  const [url, values] = [new URL(address), valuesIn(address)];
  const has = (place: string): boolean => places.includes(place) && values.has(place);
  url.pathname = url.pathname
    .split('/')
    .map((one, nth) => (has(`/${nth}`) ? '*' : one))
    .join('/');
  for (const place of places) if (place.startsWith('?') && has(place)) url.searchParams.delete(place.slice(1));
  return pageKey(url.href);
}

/** Learns which places in a site's addresses hold such values. */
export class Tokens {
  #places: string[] = [];
  /** For each set of places under suspicion, the pages that speak for it. */
  readonly #suspected = new Map<string, Set<string>>();

  /** What all addresses of one page share. Undefined while no token is known. */
  keyOf(url: string): string | undefined {
    return this.#places.length > 0 ? keyWithout(url, this.#places) : undefined;
  }

  /** Told of a page at `url` with these `links`, which says what the one at `twin` does. True if that has taught it more. */
  learn(url: string, twin: string, links: { url: string; isKnown: boolean }[], read: readonly Showing[]): boolean {
    const [own, others] = [valuesIn(url), valuesIn(twin)];
    const fresh = [...own.keys()].filter(
      (place) => own.get(place) !== others.get(place) && !this.#places.includes(place),
    );
    const places = [...this.#places, ...fresh];
    const key = keyWithout(url, places);
    if (fresh.length === 0 || key !== keyWithout(twin, places)) return false;

    // A language or a version is handed on to a page's links, and an id stays what it was. A token is made anew, for links to other pages too.
    const bearers = links.filter((link) => link.url !== url && fresh.some((place) => valuesIn(link.url).has(place)));
    const isHandedOn = (link: { url: string }): boolean =>
      fresh.every((place) => valuesIn(link.url).get(place) === own.get(place));
    if (
      bearers.some((link) => link.isKnown || isHandedOn(link)) ||
      bearers.every((link) => keyWithout(link.url, places) === key)
    )
      return false;

    const pages = this.#suspected.get(fresh.join()) ?? new Set();
    if (pages.has(key)) return false;
    this.#suspected.set(fresh.join(), pages.add(key));
    // Looking through all that was read is dear, so it is done ever more seldom.
    const isDue = pages.size >= PAGES_FOR_PROOF && Number.isInteger(Math.log2(pages.size));
    if (!isDue || pages.size <= 3 * pagesThatDiffer(read, places)) return false;
    this.#places = places;
    return true;
  }
}

function pagesThatDiffer(read: readonly Showing[], places: string[]): number {
  const [texts, differing] = [new Map<string, number>(), new Set<string>()];
  for (const { url, main } of read) {
    const key = keyWithout(url, places);
    if ((texts.get(key) ?? main) !== main) differing.add(key);
    texts.set(key, main);
  }
  return differing.size;
}
