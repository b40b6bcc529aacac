import { proxy } from 'comlink';
import type { BatchView } from '../../core/batch/batch';
import { isToBeDrawn } from '../../core/http/hop';
import type { CopyResult, FileResult } from '../../core/link/file-result';
import type { Link } from '../../core/link/link';
import { formatOf } from '../../core/output/formats';
import type { Save } from '../../core/queue/effects';
import type { SaveOutcome } from '../../core/queue/events';
import type { QueueView } from '../../core/queue/view';
import { marksOf, saysTheSame } from '../../core/source/compare';
import { takeOf } from '../../core/take/takes';
import { passwordFor } from '../../core/trust/request';
import { hostOf } from '../../core/url/address';
import type { CopyOrder, Supplies } from '../../platform/threads/page-work';
import { Readers } from '../readers';
import { sizeOf, wholeOf, type Bytes, type Staging } from '../staging/staging';
import type { Lists } from '../store/lists';
import type { Store } from '../store/store';
import { Inspections } from './inspections';
import type { PageParts } from './page-parts';
import { SiteMap } from './site-map';

interface Ports {
  queue: QueueView;
  store: Store;
  lists: Lists;
  staging: Staging;
  pageParts: PageParts;
  readers: Readers;
  inspections: Inspections;
  software: string;
}

/** A page that is ready. With no bytes it stays as it came, and with no path it is named as any file is. */
export interface Made {
  kind: 'made';
  /** None if it could not be copied in time. */
  copy?: CopyResult;
  bytes?: Bytes;
  path?: string;
}

/** Runs the copier on staged pages. */
export class Copies {
  readonly #ports: Ports;
  #site: { key: string; map: Promise<SiteMap> } | undefined;

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  async make(
    batch: BatchView,
    link: Link,
    { id, capture, unparkedAt }: Save,
    earlier: FileResult | undefined,
  ): Promise<Made | SaveOutcome> {
    const { staging, pageParts, readers, inspections, software } = this.#ports;
    const { reply, redirects, toCopy, size, sha256 } = capture;
    const forReplay = formatOf(batch.options)?.holds === 'replies' ? (reply.drawn?.asked ?? []) : undefined;
    const isOfSite = takeOf(batch.options).layout === 'site' && !forReplay;
    const map = isOfSite && unparkedAt !== undefined ? await this.#siteMap(batch, unparkedAt) : undefined;
    const path = map?.pathOf(id);
    if (map && path === undefined) return { kind: 'duplicate' };

    const body = await staging.read(id);
    // For an archive the copy takes the page's place in staging, and the worker may have ended just then.
    if (!toCopy || !body || sizeOf(body) !== size) return { kind: 'lost' };
    const lost: number[] = [];
    // An archive of replies needs each part's own head.
    const mayBeLoaded = reply.drawn && !forReplay;
    // The thread would pass on a failure of the store as one of its own.
    let broken: Error | undefined;
    const supplies: Supplies = {
      body: () => wholeOf(body),
      part: async (url) =>
        (mayBeLoaded ? pageParts.loadedBy(batch.id, reply.url, url) : undefined) ??
        pageParts.lookUp(batch, url, lost).catch((error: Error) => void (broken = error)),
      sitePaths: async () => map?.paths ?? new Map<string, string>(),
    };
    const order: CopyOrder = {
      reply,
      sha256,
      // Each archive of a batch must hold the parts of its own pages.
      partsKey: `${batch.id} ${batch.record.written.length} ${mayBeLoaded ? new URL(reply.url).origin : ''}`,
      holder: toCopy.holder,
      place: toCopy.place,
      way: redirects.map(({ url }) => url),
      software,
      forReplay,
      isSurvey: forReplay !== undefined || (isOfSite && !map),
      site: path === undefined ? undefined : { path, key: `${batch.id} ${unparkedAt}` },
    };
    const copied = await readers.run(hostOf(reply.url), size, (work) => work.copy(order, proxy(supplies)));
    if (broken) throw broken;
    if (!copied) return { kind: 'made', path };

    const { gist, wanted, parts, needsScripts, made } = copied;
    if (saysTheSame(earlier, gist)) return { kind: 'unchanged', file: { ...earlier, ...marksOf(link) } };
    if (wanted.length > 0)
      return {
        kind: 'wants',
        parts: wanted.map((part) => ({ ...part, authorization: passwordFor(link, part.url) })),
        lost,
      };
    if (isOfSite && !map) return { kind: 'parked' };
    const mended = made && (await inspections.mended(made, reply.drawn && (isToBeDrawn(redirects) ? 'mosey' : 'user')));
    const copy = {
      parts,
      gist,
      needsScripts: (needsScripts && !reply.drawn) || mended?.needsScripts === true,
      size: mended?.bytes.size ?? size,
      sha256: mended?.sha256 ?? sha256,
    };
    return { kind: 'made', path, copy, bytes: mended?.bytes };
  }

  #siteMap(batch: BatchView, at: number): Promise<SiteMap> {
    const key = `${batch.id} ${at}`;
    if (this.#site?.key !== key) this.#site = { key, map: SiteMap.of(batch, this.#ports) };
    this.#site.map.catch(() => (this.#site = undefined));
    return this.#site.map;
  }
}
