import pLimit from 'p-limit';
import type { BatchView } from '../../core/batch/batch';
import { copyPage } from '../../core/copy/copier';
import { Part } from '../../core/copy/part';
import type { CopyResult, FileResult } from '../../core/link/file-result';
import type { Link } from '../../core/link/link';
import { formatOf } from '../../core/output/formats';
import type { Save } from '../../core/queue/effects';
import type { SaveOutcome } from '../../core/queue/events';
import type { QueueView } from '../../core/queue/view';
import { passwordFor } from '../../core/trust/request';
import { wholeSha256 } from '../../platform/threads/sha256';
import { wholeOf, type Bytes, type Staging } from '../staging/staging';
import type { Lists } from '../store/lists';
import type { Store } from '../store/store';
import type { PageParts } from './page-parts';
import { SiteMap } from './site-map';

interface Ports {
  queue: QueueView;
  store: Store;
  lists: Lists;
  staging: Staging;
  pageParts: PageParts;
  software: string;
}

/** A copy that is ready. With no bytes the page stays as it came, and with no path it is named as any file is. */
export interface Made {
  kind: 'made';
  copy: CopyResult;
  bytes?: Bytes;
  path?: string;
}

/** Runs the copier on staged pages. */
export class Copies {
  readonly #ports: Ports;
  /** A copy is built in memory, where it may take hundreds of megabytes. */
  readonly #inTurn = pLimit(2);
  #site: { key: string; map: Promise<SiteMap> } | undefined;

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  make(batch: BatchView, link: Link, save: Save, earlier: FileResult | undefined): Promise<Made | SaveOutcome> {
    return this.#inTurn(() => this.#make(batch, link, save, earlier));
  }

  async #make(
    batch: BatchView,
    link: Link,
    { id, capture, unparkedAt }: Save,
    earlier: FileResult | undefined,
  ): Promise<Made | SaveOutcome> {
    const { staging, pageParts, software } = this.#ports;
    const { reply, toCopy, size, sha256 } = capture;
    const forReplay = formatOf(batch.options)?.holds === 'replies' ? (reply.drawn?.asked ?? []) : undefined;
    const isOfSite = batch.options.take === 'site' && !forReplay;
    const site = isOfSite && unparkedAt !== undefined ? await this.#siteMap(batch, unparkedAt) : undefined;
    const path = site?.pathOf(id);
    if (site && path === undefined) return { kind: 'duplicate' };

    const body = await staging.read(id).then((bytes) => bytes && wholeOf(bytes));
    // For an archive the copy takes the page's place in staging, and the worker may have ended just then.
    if (!toCopy || body?.length !== size) return { kind: 'lost' };
    const lost: number[] = [];
    const {
      html,
      gist: said,
      wanted,
      parts,
      needsScripts,
    } = await copyPage(new Part(reply.url, reply.headers['content-type'] ?? '', body), {
      holder: toCopy.holder,
      way: capture.redirects.map(({ url }) => url),
      fetchedAt: reply.at,
      software,
      forReplay,
      isSurvey: forReplay !== undefined || (isOfSite && !site),
      lookUp: (url) => pageParts.lookUp(batch, url, lost),
      localPath: (url) => site?.wayTo(url, path ?? ''),
    });
    const gist = await wholeSha256(new TextEncoder().encode(said()));
    if (earlier?.copy?.gist === gist && earlier.copy.parts.missing === 0) return { kind: 'unchanged', file: earlier };
    if (wanted.length > 0)
      return {
        kind: 'wants',
        parts: wanted.map((part) => ({ ...part, authorization: passwordFor(link, part.url) })),
        lost,
      };
    if (isOfSite && !site) return { kind: 'parked' };

    const facts = { parts, gist, needsScripts: needsScripts && !reply.drawn };
    if (forReplay) return { kind: 'made', copy: { ...facts, size, sha256 } };
    const bytes = new TextEncoder().encode(html);
    return {
      kind: 'made',
      path,
      bytes: new Blob([bytes]),
      copy: { ...facts, size: bytes.length, sha256: await wholeSha256(bytes) },
    };
  }

  #siteMap(batch: BatchView, at: number): Promise<SiteMap> {
    const key = `${batch.id} ${at}`;
    if (this.#site?.key !== key) this.#site = { key, map: SiteMap.of(batch, this.#ports) };
    this.#site.map.catch(() => (this.#site = undefined));
    return this.#site.map;
  }
}
