// What a crawl's pages have shown of their site: which of its addresses lead to nothing new. It only ever saves requests,
// so a crawl that has forgotten some of it asks a little more, and loses nothing.
import { hashOf } from '../base/hash';
import { rejected } from '../http/verdict';
import { leftOutFor, type Admitted, type Answer } from '../link/answer';
import type { Link } from '../link/link';
import type { Signs, Trace } from '../page/trace';
import { pageKey } from '../url/crawl';
import { shapeOf } from '../url/shape';
import { partsOf } from '../url/tree';
import { hintOf } from './hints';
import { Tokens, type Showing } from './tokens';

/** A family of addresses is given up after so many pages in a row that brought nothing new. */
const PATIENCE = { hinted: 3, echo: 3, dry: 10 };
const PAGES_FOR_A_NOTICE = 3;
/** As a power of two. With a million pieces, one new piece in seventeen seems known. */
const PIECE_BITS = 24;

/** A page that brought nothing new, and was the only one to name a link. */
type Parent = Showing;

const echoFamily = (main: number): string => `echo ${main}`;
const dryFamily = (url: string): string => `dry ${shapeOf(url.replace(/=[^&]*/g, '='))}`;

export class Evidence {
  readonly #read: Showing[] = [];
  /** The first link with each sign. */
  readonly #byMain = new Map<number, string>();
  readonly #byWhole = new Map<number, string>();
  readonly #notices = new Map<number, Set<string>>();
  readonly #pagesWith = new Map<number, Set<string>>();
  /** A link that is fetched again may give something else. */
  readonly #wholes = new Map<string, number>();
  readonly #pieces = new Uint8Array(2 ** PIECE_BITS / 8);
  /** By the key of each link that is on trial. */
  readonly #trials = new Map<number, Parent>();
  /** For each family, how many of its pages in a row have brought nothing new. */
  readonly #dryRuns = new Map<string, number>();
  readonly #fruitful = new Set<string>();
  readonly #tokens = new Tokens();
  /** Once there are tokens: the one address by which each page is asked for. */
  #spellings = new Map<string, string>();

  /** By a page's key, when the site's sitemap says that it last changed. */
  readonly dates = new Map<number, number>();

  /** Told of a page that was saved before this was made. */
  recall(url: string, { main, whole }: Signs): void {
    this.#read.push({ url, main });
    if (!this.#byMain.has(main)) this.#byMain.set(main, url);
    this.#wholes.set(url, whole);
    if (this.#wholes.get(this.#byWhole.get(whole) ?? '') !== whole) this.#byWhole.set(whole, url);
  }

  /** The answer that takes the place of a link's request, if it is not worth one. */
  objection({ url, role }: Link): Answer | undefined {
    if (role !== 'crawled') return undefined;
    const unsent = { kind: 'passed', status: 0, unsent: true } as const;
    const twin = this.#spell(url);
    if (twin !== url) return { ...unsent, as: 'duplicate', twin };
    const family = hintOf(url)?.family;
    if (family && this.#isGivenUp(family, PATIENCE[this.#fruitful.has(family) ? 'dry' : 'hinted']))
      return { ...unsent, as: 'leftOut', reason: 'trap' };
    const parent = this.#trials.get(hashOf(pageKey(url)));
    return parent && this.#leadsNowhere(url, parent) ? { ...unsent, as: 'leftOut', reason: 'dry' } : undefined;
  }

  /** A link's answer, with what the other pages say of it. `has` tells whether its batch has a link already, and `hadFile` whether an earlier run saved this one. */
  judge({ url, role }: Link, { trace, ...answer }: Answer, has: (key: number) => boolean, hadFile = false): Answer {
    const family = role === 'crawled' ? hintOf(url)?.family : undefined;
    if (!trace) {
      for (const { key, link } of answer.finds ?? [])
        if ('modifiedAt' in link && link.modifiedAt) this.dates.set(key, link.modifiedAt);
      const isTool = answer.kind === 'passed' && (answer.reason === 'trap' || answer.reason === 'doubtful');
      if (family && (isTool || answer.kind === 'delivered' || answer.kind === 'unchanged'))
        this.#count(family, !isTool);
      return answer;
    }
    const { main, whole } = trace;
    const first = this.#byMain.get(main) ?? url;
    // A page that is fetched again is as new as it was.
    const isNew = this.#notePieces(trace) || this.#byMain.get(main) === url;
    if (family) this.#count(family, isNew);
    if (family && !isNew && answer.kind !== 'unchanged') return leftOutFor('trap', 200);

    this.recall(url, trace);
    // Two links that a redirect joins are one page, as are two that were doubles all along.
    const isOwn = answer.kind === 'delivered' && answer.capture.redirects.length === 0 && hadFile;
    if (isOwn) this.#pagesWith.set(main, (this.#pagesWith.get(main) ?? new Set<string>()).add(url));
    this.#endTrial({ url, main }, first, isNew);
    const { finds = [] } = answer;
    if (
      first !== url &&
      this.#tokens.learn(
        url,
        first,
        finds.map(({ link, key }) => ({ url: link.url, isKnown: has(key) })),
        this.#read,
      )
    )
      this.#respell();
    const judged = {
      ...answer,
      finds: finds.flatMap((find) => this.#judgeFind(find, isNew ? undefined : { url, main }, has)),
    };
    const twin = this.#byWhole.get(whole);
    if (this.#isNotice(url, trace, answer)) return rejected({ cause: 'samePage', url });
    const crawled = { main, whole, twin: twin === url ? undefined : twin, isEcho: first !== url || undefined };
    return judged.kind === 'delivered' ? { ...judged, capture: { ...judged.capture, crawled } } : judged;
  }

  /** Whether this main text has come from several pages that were each their own. */
  isOfSeveral({ main }: Signs): boolean {
    return (this.#pagesWith.get(main)?.size ?? 0) > 1;
  }

  /** For a page with another's main text: the link to that one, if by now the two have shown to be one. */
  originalOf(url: string, { main }: Signs): string | undefined {
    const first = this.#byMain.get(main) ?? url;
    const isSame = this.#isGivenUp(echoFamily(main), PATIENCE.echo) || this.spellingOf(url) === this.spellingOf(first);
    return first !== url && isSame ? first : undefined;
  }

  /** The address by which its page was asked for. */
  spellingOf(url: string): string {
    return this.#spellings.get(this.#tokens.keyOf(url) ?? '') ?? url;
  }

  /** A few short words at address after address are no page of any of them, unless they are the site's front page. */
  #isNotice(url: string, { whole, isSlight }: Trace, answer: Answer): boolean {
    if (!isSlight || answer.kind !== 'delivered' || answer.capture.redirects.length > 0) return false;
    const urls = this.#notices.get(whole) ?? new Set<string>();
    this.#notices.set(whole, urls.add(url));
    return urls.size >= PAGES_FOR_A_NOTICE && this.#byWhole.get(whole) !== this.#read[0]?.url;
  }

  #spell(url: string): string {
    const key = this.#tokens.keyOf(url);
    if (key !== undefined && !this.#spellings.has(key)) this.#spellings.set(key, url);
    return key === undefined ? url : (this.#spellings.get(key) ?? url);
  }

  #respell(): void {
    this.#spellings = new Map();
    for (const { url } of this.#read) this.#spell(url);
  }

  /** With a `parent`, it is named by a page that brought nothing new. */
  #judgeFind(find: Admitted, parent: Parent | undefined, has: (key: number) => boolean): Admitted[] {
    const { link, key, startsAs } = find;
    if (link.role !== 'crawled' || startsAs === 'leftOut') return [find];
    if (this.#spell(link.url) !== link.url) return [];
    if (!parent) this.#trials.delete(key);
    else if (this.#leadsNowhere(link.url, parent)) return [{ ...find, startsAs: 'leftOut', reason: 'dry' }];
    else if (!has(key)) this.#trials.set(key, parent);
    return [find];
  }

  #endTrial({ url, main }: Showing, first: string, isNew: boolean): void {
    const parent = this.#trials.get(hashOf(pageKey(url)));
    if (!parent) return;
    const isItsParent = main === parent.main;
    // A relative link on a page that answers to any path.
    if (isItsParent && partsOf(url).length > partsOf(parent.url).length) this.#count(echoFamily(main), false);
    // A manual's next version may repeat page after page before one differs.
    const isMirrored = first !== url && !isItsParent && new URL('.', first).href !== new URL('.', url).href;
    if (!isMirrored) this.#count(dryFamily(url), isNew);
  }

  #leadsNowhere(url: string, { main }: Parent): boolean {
    return this.#isGivenUp(echoFamily(main), PATIENCE.echo) || this.#isGivenUp(dryFamily(url), PATIENCE.dry);
  }

  #isGivenUp(family: string, patience: number): boolean {
    return (this.#dryRuns.get(family) ?? 0) >= patience;
  }

  #count(family: string, isNew: boolean): void {
    if (isNew) this.#fruitful.add(family);
    this.#dryRuns.set(family, isNew ? 0 : (this.#dryRuns.get(family) ?? 0) + 1);
  }

  /** Whether any of them is new. */
  #notePieces({ pieces }: Trace): boolean {
    let isNew = false;
    for (const piece of pieces) {
      const place = piece >>> (32 - PIECE_BITS);
      const [byte = 0, bit] = [this.#pieces[place >>> 3], 1 << (place & 7)];
      isNew ||= (byte & bit) === 0;
      this.#pieces[place >>> 3] = byte | bit;
    }
    return isNew;
  }
}
