import { LRUCache } from 'lru-cache';
import { additionsFor, isClean, type Findings } from '../../core/copy/mends';
import type { MadeCopy } from '../../platform/threads/page-work';
import { wholeSha256 } from '../../platform/threads/sha256';

/** A site's pages are much alike. After this many of one likeness that needed nothing, the rest are not looked at. */
const CLEAN_IN_A_ROW = 3;

export interface InspectionPorts {
  inspect(html: [doctype: string, rest: Blob], isAsSeen: boolean): Promise<Findings | undefined>;
  /** For the switches that a copy may get. */
  labels: Parameters<typeof additionsFor>[1];
}

/** Has copies looked at, and mends them. */
export class Inspections {
  readonly #ports: InspectionPorts;
  readonly #clean = new LRUCache<number, number>({ max: 1000 });

  constructor(ports: InspectionPorts) {
    this.#ports = ports;
  }

  /** `shownBy` says who has had the page drawn, if it came from a tab. */
  async mended(
    made: MadeCopy,
    shownBy: 'user' | 'mosey' | undefined,
  ): Promise<{ bytes: Blob; sha256: string; needsScripts?: boolean }> {
    const { doctype, restAt, likeness, sha256, hasScripts } = made;
    const bytes = new Blob([made.bytes]);
    // Without scripts, a page shows its visitors just what its copy shows.
    if (!shownBy && (!hasScripts || (this.#clean.get(likeness) ?? 0) >= CLEAN_IN_A_ROW)) return { bytes, sha256 };
    const findings = await this.#ports.inspect([doctype, bytes.slice(restAt)], shownBy === 'user');
    if (!findings) return { bytes, sha256 };
    this.#clean.set(likeness, isClean(findings) ? (this.#clean.get(likeness) ?? 0) + 1 : -Infinity);
    if (isClean(findings)) return { bytes, sha256 };
    const { head, end } = additionsFor(findings, this.#ports.labels);
    const whole = new Blob([bytes.slice(0, restAt), head, bytes.slice(restAt), end]);
    return {
      bytes: whole,
      sha256: await wholeSha256(new Uint8Array(await whole.arrayBuffer())),
      needsScripts: findings.needsScripts,
    };
  }
}
