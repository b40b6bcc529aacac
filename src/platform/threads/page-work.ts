// Reading and copying pages. It may take any time, so it runs in a thread that can be ended.
import { LRUCache } from 'lru-cache';
import { copyPage, type Brief, type Copy } from '../../core/copy/copier';
import { webMentionsIn, withMentions, type Mention } from '../../core/copy/mentions';
import { Part, type Fetched } from '../../core/copy/part';
import type { SharedFile } from '../../core/copy/shared';
import { Skeleton } from '../../core/copy/skeleton';
import { challengeIn } from '../../core/http/challenge';
import type { Hop } from '../../core/http/hop';
import type { Verdict } from '../../core/http/verdict';
import type { Answer } from '../../core/link/answer';
import type { Content } from '../../core/link/content';
import type { Lack } from '../../core/link/parts-report';
import { decodeText } from '../../core/page/decode';
import { Page } from '../../core/page/page';
import { readPage } from '../../core/page/parse';
import { readsTheSame } from '../../core/source/compare';
import { conclude, type Received } from '../../core/take/conclude';
import type { Visit } from '../../core/take/visit';
import { censorFor } from '../../core/url/secrets';
import { wholeSha256 } from './sha256';

/** In bytes of pages, and of parts, each of which costs three times that with what is made of it. */
const CACHED = { skeletons: 16e6, parts: 16e6 };

export interface CopyOrder extends Pick<Brief, 'holder' | 'place' | 'software' | 'forReplay'> {
  reply: Hop;
  sha256: string;
  /** The addresses that led to it, whose secrets it may repeat. */
  way: string[];
  /** Pages with the same key have the same parts. */
  partsKey: string;
  /** For a page of a site's copy: its way to the folder of shared files. */
  sharedAt?: string;
  /** It is a page of a site that is to be replayed. */
  isWalked?: boolean;
  /** If it reads as this does, it is not copied. */
  unless?: Content;
}

/** What the thread may ask of the worker. */
export interface Supplies {
  body(): Promise<Uint8Array>;
  part(url: string): Promise<Fetched | Lack | undefined>;
  /** Whether the site's copy has an address as a file. */
  has(url: string): Promise<boolean>;
  /** What is to stand for these addresses, and which of these shared files are still to be written. */
  place(mentions: Mention[], names: string[]): Promise<{ changes: Map<Mention, Mention>; lacking: string[] }>;
  /** Those of these links that lead to a page which is recorded under another address. */
  otherSpellings(urls: string[]): Promise<string[]>;
}

export interface Copied extends Pick<Copy, 'wanted' | 'parts' | 'needsScripts' | 'content'> {
  /** Its main text, unless parts are wanted. */
  text?: string;
  /** None for a replay, or while parts are wanted. */
  made?: MadeCopy;
}

export interface MadeCopy {
  bytes: Uint8Array<ArrayBuffer>;
  sha256: string;
  /** Those that are still to be written. */
  shared: SharedFile[];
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
  /** One that has been copied may be wanted once more, to be looked at. */
  readonly #copied = new LRUCache<string, Skeleton>({ max: 8 });
  readonly #parts = new LRUCache<string, Part>({
    maxSize: CACHED.parts,
    sizeCalculation: ({ bytes }) => bytes.length + 1000,
  });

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

  async copy(
    { reply, sha256, sharedAt, isWalked, unless, partsKey, way, ...order }: CopyOrder,
    supplies: Supplies,
  ): Promise<Copied | 'same'> {
    const key = keyOfPage(reply, sha256);
    const readAgain = (bytes: Uint8Array): Skeleton => this.#skeletonOf(readPage(bytes, reply), key, bytes, way);
    const skeleton = this.#skeletons.get(key) ?? this.#copied.get(key) ?? readAgain(await supplies.body());
    if (readsTheSame(unless, { ...skeleton.gist, names: skeleton.shownNames }, sharedAt !== undefined)) return 'same';
    const spellings = isWalked ? await supplies.otherSpellings(skeleton.fragments.links) : [];
    const { html, likeness, shared, mayBreakOnClick, ...copy } = await copyPage(skeleton, {
      ...order,
      forReplay: order.forReplay && [...order.forReplay, ...spellings],
      fetchedAt: reply.at,
      lookUp: (url) => this.#part(`${partsKey} ${url}`, () => supplies.part(url)),
      site: sharedAt === undefined ? undefined : { way: sharedAt, has: (url) => supplies.has(url) },
    });
    const encoder = new TextEncoder();
    const text = copy.wanted.length > 0 ? undefined : skeleton.mainText;
    const copied = { ...copy, text, needsScripts: copy.needsScripts || (isWalked === true && mayBreakOnClick) };
    if (order.forReplay || copy.wanted.length > 0) return copied;

    this.#skeletons.delete(key);
    if (sharedAt !== undefined && skeleton.hasScripts) this.#copied.set(key, skeleton);
    const [doctype, own, rest] = html;
    const placed =
      sharedAt === undefined
        ? undefined
        : await supplies.place(
            webMentionsIn(rest),
            shared.map(({ name }) => name),
          );
    const bytes = encoder.encode(doctype + own + (placed ? withMentions(rest, placed.changes) : rest));
    const made = {
      bytes,
      sha256: await wholeSha256(bytes),
      shared: shared.filter(({ name }) => placed?.lacking.includes(name)),
      doctype,
      restAt: encoder.encode(doctype + own).length,
      likeness,
      hasScripts: skeleton.hasScripts,
    };
    return { ...copied, made };
  }

  #skeletonOf(page: Page, key: string, { length }: Uint8Array, way: string[]): Skeleton {
    const skeleton = new Skeleton(page, censorFor([page.url, ...way]));
    this.#skeletons.set(key, skeleton, { size: length + 1000 });
    return skeleton;
  }

  async #part(key: string, ask: () => ReturnType<Supplies['part']>): Promise<Part | Lack | undefined> {
    const found = this.#parts.get(key) ?? (await ask());
    if (found instanceof Part || typeof found !== 'object') return found;
    const part = new Part(
      found.url,
      found.type,
      found.bytes,
      found.marks ?? { sha256: await wholeSha256(found.bytes.slice()) },
    );
    this.#parts.set(key, part);
    return part;
  }
}
