// How a folder says what a source has saved into it. It is read as anyone's text: what does not fit is not believed.
import * as v from 'valibot';
import { fitting, parseJson } from '../base/json';
import { readMention, type Mention } from '../copy/mentions';
import type { FileResult } from '../link/file-result';
import { safePath } from '../names/safe';
import type { ReceiptPair } from '../output/batch-options';
import { httpUrl } from '../url/address';
import { censorFor, withoutLikelySecrets } from '../url/secrets';

export const DESCRIPTION_FORMAT = 1;
export const MAX_DESCRIPTION_BYTES = 200e6;

export const descriptionPath = (sourceKey: string): string => `_mosey/${sourceKey}.json`;

const [text, number] = [v.optional(v.string()), v.pipe(v.number(), v.finite(), v.minValue(0))];
const address = v.pipe(
  v.string(),
  v.check((one) => httpUrl(one) !== undefined),
);
/** One that could not go into a header would fail its link each time. */
const tag = v.fallback(v.optional(v.pipe(v.string(), v.regex(/^[ -~]*$/))), undefined);
const sha256 = v.pipe(v.string(), v.regex(/^[\da-f]{64}$/));
const path = v.pipe(
  v.string(),
  v.check((one) => one !== '' && one === safePath(one)),
);
const mention = v.pipe(v.string(), v.regex(/^ (href|src)="[^"<>]*$/));
const Version = { path, sha256, size: number, fetchedAt: v.pipe(number, v.maxValue(8e15)) };

const Item = v.object({
  ...Version,
  link: address,
  url: address,
  identity: text,
  stamp: text,
  type: v.string(),
  etag: tag,
  lastModified: tag,
  isAttachment: v.optional(v.boolean()),
  isGone: v.optional(v.boolean()),
  older: v.optional(v.array(v.object(Version))),
  page: v.optional(
    v.object({
      title: text,
      servedSha256: sha256,
      gist: v.optional(v.object({ main: number, around: number, names: number, shows: number })),
      shown: v.optional(v.array(v.object({ url: address, sha256, etag: tag, lastModified: tag })), []),
      links: v.optional(v.array(v.tuple([mention, v.pipe(mention, v.regex(/^ \w+="https?:/))])), []),
    }),
  ),
});

const Description = v.object({
  mosey: v.literal(DESCRIPTION_FORMAT),
  items: v.array(Item),
  shared: v.array(v.object({ path, sha256, size: number })),
  receipts: v.optional(
    v.object({
      nth: v.pipe(number, v.integer()),
      gist: v.string(),
      sha256: v.optional(v.object({ manifest: sha256, sums: sha256 })),
    }),
  ),
});

export interface Described {
  /** Their paths start at the folder. `links` are a page's addresses, each as it is written and as it was. */
  items: { file: FileResult; isGone?: boolean; links?: [Mention, Mention][] }[];
  shared: { path: string; sha256: string; size: number }[];
  receipts?: ReceiptPair;
}

const hasNoSecret = (one: string | undefined): boolean =>
  !one?.split(' ').some((word) => httpUrl(word) && withoutLikelySecrets(word) !== word);

export function writeDescription({ items, shared, receipts }: Described): string {
  const itemOf = ({ file, isGone, links = [] }: Described['items'][number]): v.InferInput<typeof Item> => {
    const { copy, identity, stamp, type, etag, lastModified, isAttachment, older } = file;
    const { content } = copy ?? {};
    const page = copy && {
      title: copy.title && censorFor([file.link, file.url])(copy.title),
      servedSha256: copy.servedSha256,
      gist: content && { main: content.main, around: content.around, names: content.names, shows: content.shows },
      shown: content?.shown.flatMap((one) =>
        !hasNoSecret(one.url)
          ? []
          : { url: one.url, sha256: one.sha256, etag: one.etag, lastModified: one.lastModified },
      ),
      links: links.filter(([, own]) => hasNoSecret(readMention(own).address)),
    };
    // Where a redirect led may be signed in any way.
    const url = file.url === file.link ? withoutLikelySecrets(file.url) : file.url.replace(/\?.*/, '');
    const where = {
      link: withoutLikelySecrets(file.link),
      url,
      identity: hasNoSecret(identity) ? identity : undefined,
    };
    return {
      path: file.path,
      sha256: file.sha256,
      size: file.size,
      fetchedAt: file.fetchedAt,
      ...where,
      stamp,
      type,
      etag,
      lastModified,
      isAttachment,
      isGone,
      older,
      page,
    };
  };
  const lines = (all: object[]): string => `[\n${all.map((one) => JSON.stringify(one)).join(',\n')}\n]`;
  const sorted = items.toSorted((a, b) => (a.file.path + a.file.link < b.file.path + b.file.link ? -1 : 1));
  return `{"mosey":${DESCRIPTION_FORMAT},${receipts ? `"receipts":${JSON.stringify(receipts)},` : ''}\n"items":${lines(sorted.map(itemOf))},\n"shared":${lines(shared)}}\n`;
}

export const isOfLaterFormat = (written: string): boolean =>
  Number(/"mosey": ?(\d+)/.exec(written.slice(0, 100))?.[1]) > DESCRIPTION_FORMAT;

/** Undefined if it is none, or of a later format. */
export function readDescription(written: string): Described | undefined {
  const description = fitting(Description, parseJson(written));
  const itemOf = ({ page, isGone, ...file }: v.InferOutput<typeof Item>): Described['items'][number] => {
    // Its pictures are asked for without cookies, as nothing shows that its page named them.
    const holder = { url: 'about:blank', title: '', policy: 'no-referrer', sandboxed: true };
    const content = page?.gist && {
      ...page.gist,
      pieces: new Uint32Array(),
      shown: page.shown.map((one) => ({ ...one, page: holder })),
    };
    const copy = page && {
      servedSha256: page.servedSha256,
      title: page.title,
      content,
      parts: { total: 0, missing: 0, lacks: [] },
    };
    return { file: { ...file, status: 200, copy }, isGone, links: page?.links };
  };
  return description && { ...description, items: description.items.map(itemOf) };
}
