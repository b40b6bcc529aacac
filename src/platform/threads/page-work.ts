// Reading and copying pages. It may take any time, so it runs in a thread that can be ended.
import { LRUCache } from 'lru-cache';
import { copyPage, gistOf, type Brief, type Copy } from '../../core/copy/copier';
import { Part, type Fetched } from '../../core/copy/part';
import { Skeleton } from '../../core/copy/skeleton';
import { challengeIn } from '../../core/http/challenge';
import type { Hop } from '../../core/http/hop';
import type { Verdict } from '../../core/http/verdict';
import type { Answer } from '../../core/link/answer';
import type { Lack } from '../../core/link/parts-report';
import { relativeAddress } from '../../core/output/site-path';
import { decodeText } from '../../core/page/decode';
import { Page } from '../../core/page/page';
import { readPage } from '../../core/page/parse';
import { conclude, type Received } from '../../core/take/conclude';
import type { Visit } from '../../core/take/visit';
import { pageKey } from '../../core/url/crawl';
import { censorFor } from '../../core/url/secrets';
import { wholeSha256 } from './sha256';

/** In bytes of pages, and of parts, each of which costs three times that with what is made of it. */
const CACHED = { skeletons: 64e6, parts: 16e6 };

export interface CopyOrder extends Pick<Brief, 'holder' | 'place' | 'software' | 'forReplay' | 'isSurvey'> {
  reply: Hop;
  sha256: string;
  /** The addresses that led to it, whose secrets it may repeat. */
  way: string[];
  /** Pages with the same key have the same parts. */
  partsKey: string;
  /** For a page of a site: its own path, and what stands for the paths of all. */
  site?: { path: string; key: string };
}

/** What the thread may ask of the worker. */
export interface Supplies {
  body(): Promise<Uint8Array>;
  part(url: string): Promise<Fetched | Lack | undefined>;
  /** By the key of each page. */
  sitePaths(): Promise<Map<string, string>>;
}

export interface Copied extends Pick<Copy, 'wanted' | 'parts' | 'needsScripts'> {
  gist: string;
  /** None for a survey, or while parts are wanted. */
  made?: MadeCopy;
}

export interface MadeCopy {
  bytes: Uint8Array<ArrayBuffer>;
  sha256: string;
  doctype: string;
  /** Where the page's own bytes begin. */
  restAt: number;
  hasScripts: boolean;
  likeness: number;
}

const keyOfPage = ({ url }: Hop, sha256: string): string => `${url} ${sha256}`;

export class PageWork {
  /** So that a page is read once. One that has dropped out is read again, by the same reader. */
  readonly #skeletons = new LRUCache<string, Skeleton>({ maxSize: CACHED.skeletons });
  readonly #parts = new LRUCache<string, Part>({
    maxSize: CACHED.parts,
    sizeCalculation: ({ bytes }) => bytes.length + 1000,
  });
  readonly #gists = new WeakMap<Skeleton, string>();
  /** Most links are on many pages. */
  readonly #keys = new LRUCache<string, string>({ max: 10_000, memoMethod: (url) => pageKey(url) });
  #site: { key: string; paths: Map<string, string> } | undefined;

  /** `bytes` are all of the body, or its start. */
  async concludePage(visit: Visit, received: Received, bytes: Uint8Array): Promise<Answer> {
    const isCut = bytes.length < received.size;
    const page = readPage(bytes, visit.reply, isCut);
    const answer = conclude(visit, received, page);
    if (answer.kind === 'delivered' && answer.capture.toCopy && !isCut)
      this.#skeletonOf(
        page,
        keyOfPage(visit.reply, received.sha256),
        bytes,
        visit.redirects.map(({ url }) => url),
      );
    return answer;
  }

  async concludeList(visit: Visit, received: Received, bytes: Uint8Array): Promise<Answer> {
    return conclude(visit, received, decodeText(bytes, visit.reply.headers['content-type']).text);
  }

  async challengeIn(reply: Hop, opening: Uint8Array): Promise<Verdict | undefined> {
    return challengeIn(reply, opening, readPage(opening, reply));
  }

  async copy({ reply, sha256, site, partsKey, way, ...order }: CopyOrder, supplies: Supplies): Promise<Copied> {
    const key = keyOfPage(reply, sha256);
    const readAgain = (bytes: Uint8Array): Skeleton => this.#skeletonOf(readPage(bytes, reply), key, bytes, way);
    const skeleton = this.#skeletons.get(key) ?? readAgain(await supplies.body());
    if (site && site.key !== this.#site?.key) this.#site = { key: site.key, paths: await supplies.sitePaths() };
    const localPath = (url: string): string | undefined => {
      const to = site && this.#site?.paths.get(this.#keys.memo(url));
      return to && relativeAddress(site.path, to);
    };
    const lookUp: Brief['lookUp'] = (url) => this.#part(`${partsKey} ${url}`, () => supplies.part(url));
    const { html, likeness, ...copy } = await copyPage(skeleton, { ...order, fetchedAt: reply.at, lookUp, localPath });
    const encoder = new TextEncoder();
    const gist = this.#gists.get(skeleton) ?? (await wholeSha256(encoder.encode(gistOf(skeleton))));
    this.#gists.set(skeleton, gist);
    const copied = { ...copy, gist };
    if (order.isSurvey || copy.wanted.length > 0) return copied;
    this.#skeletons.delete(key);
    const [[doctype, own], bytes] = [html, encoder.encode(html.join(''))];
    const restAt = encoder.encode(doctype + own).length;
    return {
      ...copied,
      made: { bytes, sha256: await wholeSha256(bytes), doctype, restAt, likeness, hasScripts: skeleton.hasScripts },
    };
  }

  #skeletonOf(page: Page, key: string, { length }: Uint8Array, way: string[]): Skeleton {
    const skeleton = new Skeleton(page, censorFor([page.url, ...way]));
    this.#skeletons.set(key, skeleton, { size: length + 1000 });
    return skeleton;
  }

  async #part(key: string, ask: () => ReturnType<Supplies['part']>): Promise<Part | Lack | undefined> {
    const found = this.#parts.get(key) ?? (await ask());
    if (found instanceof Part || typeof found !== 'object') return found;
    const part = new Part(found.url, found.type, found.bytes);
    this.#parts.set(key, part);
    return part;
  }
}
