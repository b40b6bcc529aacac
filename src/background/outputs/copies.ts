import { proxy } from 'comlink';
import { isRecopying, type BatchView } from '../../core/batch/batch';
import { SHARED_FOLDER } from '../../core/copy/shared';
import { isToBeDrawn, type Capture } from '../../core/http/hop';
import { textKeyOf } from '../../core/library/entry';
import type { CopyResult, FileResult } from '../../core/link/file-result';
import { positionOf } from '../../core/link/id';
import type { Link } from '../../core/link/link';
import { formatOf } from '../../core/output/formats';
import { relativeAddress } from '../../core/output/site-path';
import type { Save } from '../../core/queue/effects';
import type { SaveOutcome } from '../../core/queue/events';
import { differenceOf, isWhole, piecesApart, stillThat, type Difference } from '../../core/source/compare';
import { passwordFor } from '../../core/trust/request';
import { hostOf, withoutFragment } from '../../core/url/address';
import { withoutVisitor } from '../../core/url/crawl';
import type { Copied, CopyOrder, MadeCopy, Supplies } from '../../platform/threads/page-work';
import { Readers } from '../readers';
import { sizeOf, wholeOf, type Bytes, type Staging } from '../staging/staging';
import type { Lists } from '../store/lists';
import { Inspections } from './inspections';
import type { PageParts } from './page-parts';
import { SiteCopy } from './site/site-copy';
import type { Linking } from './site/site-map';

interface Ports {
  lists: Lists;
  staging: Staging;
  pageParts: PageParts;
  readers: Readers;
  inspections: Inspections;
  software: string;
  /** Keeps a page's main text for the library, if the user wants that. */
  keepText(key: string, text: string): Promise<unknown>;
}

/** A page that is ready. With no bytes it stays as it came. */
export interface Made {
  kind: 'made';
  /** None if it could not be copied in time. */
  copy?: CopyResult;
  /** From the earlier file, if there is one. */
  difference?: Difference;
  bytes?: Uint8Array<ArrayBuffer>;
  /** For a page of a site: those of its addresses that may have to change. */
  open?: Linking['open'];
  /** And the names of the shared files that it needs. */
  uses?: string[];
}

export interface CopyJob extends Save {
  batch: BatchView;
  link: Link;
  earlier: FileResult | undefined;
  site: SiteCopy | undefined;
  /** Inside its batch's folder. */
  path: string;
}

/** Runs the copier on staged pages. */
export class Copies {
  readonly #ports: Ports;

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  async make(job: CopyJob, signal: AbortSignal): Promise<Made | SaveOutcome> {
    const { staging, readers, inspections } = this.#ports;
    const { id, capture, link, earlier, site } = job;
    const { reply, redirects, toCopy, size, sha256 } = capture;
    const body = await staging.read(id);
    // For an archive the copy takes the page's place in staging, and the worker may have ended just then.
    if (!toCopy || !body || sizeOf(body) !== size) return { kind: 'lost' };
    const [order, notes] = [this.#orderFor(job, toCopy), { lost: [], open: [], shared: [] } as Notes];
    const run = async (given: CopyOrder): Promise<Copied | 'same' | undefined> => {
      const copied = await readers.run(hostOf(reply.url), size, (work) =>
        work.copy(given, proxy(this.#suppliesFor(job, body, notes))),
      );
      if (notes.broken) throw notes.broken;
      return copied;
    };
    const mayBeSame = earlier && isWhole(earlier) && !isRecopying(job.batch);
    const copied = await run({ ...order, unless: mayBeSame ? earlier.copy?.content : undefined });
    if (!copied) return { kind: 'made' };
    if (copied === 'same')
      return earlier ? { kind: 'unchanged', file: stillThat(earlier, capture, link) } : { kind: 'lost' };

    const { content, wanted, parts, needsScripts, made } = copied;
    if (wanted.length > 0)
      return {
        kind: 'wants',
        parts: wanted.map((part) => ({ ...part, authorization: passwordFor(link, part.url) })),
        lost: notes.lost,
      };
    const difference = earlier && differenceOf(earlier, { content, parts }, order.sharedAt !== undefined);
    if (difference !== 'same' || isRecopying(job.batch))
      await site?.share(id, made?.shared ?? [], notes.shared, signal);
    if (earlier?.copy && difference === 'same') {
      const file = stillThat(earlier, capture, link);
      // Its pictures may have moved, or have other tags.
      const isAsWhole = parts.missing === earlier.copy.parts.missing;
      return {
        kind: 'unchanged',
        file: { ...file, copy: file.copy && { ...file.copy, ...(isAsWhole && { content }) } },
      };
    }
    if (copied.text) await this.#ports.keepText(textKeyOf(reply.url, sha256), copied.text);
    const asOneFile = async (): Promise<MadeCopy | undefined> => {
      const one = site ? await run({ ...order, sharedAt: undefined }) : copied;
      return typeof one === 'object' ? one.made : undefined;
    };
    const mended =
      made && (await inspections.mended(made, reply.drawn && (isToBeDrawn(redirects) ? 'mosey' : 'user'), asOneFile));
    const copy = {
      parts,
      content: { ...content, difference: piecesApart(earlier?.copy?.content, content) },
      needsScripts: (needsScripts && !reply.drawn) || mended?.needsScripts === true,
      size: mended?.bytes.length ?? size,
      sha256: mended?.sha256 ?? sha256,
    };
    return { kind: 'made', copy, difference, bytes: mended?.bytes, open: notes.open, uses: notes.shared };
  }

  #orderFor(job: CopyJob, { holder, place }: NonNullable<Capture['toCopy']>): CopyOrder {
    const {
      batch,
      site,
      path,
      capture: { reply, redirects, sha256 },
    } = job;
    const forReplay = isForReplay(batch) ? (reply.drawn?.asked ?? []) : undefined;
    return {
      reply,
      sha256,
      // Each archive of a batch must hold the parts of its own pages.
      partsKey: `${batch.id} ${batch.record.written.length} ${mayBeLoaded(job) ? new URL(reply.url).origin : ''}`,
      holder,
      place,
      way: redirects.map(({ url }) => url),
      software: this.#ports.software,
      forReplay,
      sharedAt: site && !forReplay ? relativeAddress(path, `${SHARED_FOLDER}/`) : undefined,
      isWalked: site && forReplay !== undefined,
    };
  }

  #suppliesFor(job: CopyJob, body: Bytes, notes: Notes): Supplies {
    const { pageParts, lists } = this.#ports;
    const { id, batch, site, path, capture } = job;
    // The thread would pass on a failure of the store as one of its own.
    const noting = (error: Error): undefined => void (notes.broken = error);
    const isOtherSpelling = async (url: string): Promise<boolean> => {
      const position = url === withoutVisitor(url) ? site?.map.positionOf(url) : undefined;
      return position !== undefined && (await lists.link(batch.idAt(position)).catch(noting))?.url !== url;
    };
    return {
      body: () => wholeOf(body),
      part: async (url) =>
        (mayBeLoaded(job) ? pageParts.loadedBy(batch.id, capture.reply.url, url) : undefined) ??
        pageParts.lookUp(batch, url, notes.lost).catch(noting),
      has: async (url) => site?.map.positionOf(withoutFragment(url)) !== undefined,
      async place(mentions, names) {
        const linking = await site?.map.link({ position: positionOf(id), path }, mentions).catch(noting);
        Object.assign(notes, { open: linking?.open, shared: names });
        return {
          changes: linking?.changes ?? new Map<string, string>(),
          lacking: names.filter((name) => site?.lacks(name)),
        };
      },
      async otherSpellings(urls) {
        const answers = await Promise.all(urls.map(isOtherSpelling));
        return urls.filter((_, nth) => answers[nth]);
      },
    };
  }
}

/** What a run of the copier has brought to light. */
interface Notes {
  /** The ids of parts whose bodies have gone. */
  lost: number[];
  open: Linking['open'];
  /** The names of the shared files that the page needs. */
  shared: string[];
  broken?: Error;
}

const isForReplay = ({ options }: BatchView): boolean => formatOf(options)?.holds === 'replies';

/** An archive of replies needs each part's own head. */
const mayBeLoaded = ({ batch, capture }: CopyJob): boolean => capture.reply.drawn !== undefined && !isForReplay(batch);
