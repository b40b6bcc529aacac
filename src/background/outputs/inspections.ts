import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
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

interface Mended {
  bytes: Uint8Array<ArrayBuffer>;
  sha256: string;
  needsScripts?: boolean;
}

/** Has copies looked at, and mends them. */
export class Inspections {
  readonly #ports: InspectionPorts;
  /** Two, so that one is made ready while another is looked at. Those that wait may then need no look. */
  readonly #inTurn = pLimit(2);
  readonly #clean = new LRUCache<number, number>({ max: 1000 });

  constructor(ports: InspectionPorts) {
    this.#ports = ports;
  }

  /** `shownBy` says who has had the page drawn, if it came from a tab. `asOneFile` gives it with all its parts inside. */
  async mended(
    made: MadeCopy,
    shownBy: 'user' | 'mosey' | undefined,
    asOneFile: () => Promise<MadeCopy | undefined>,
  ): Promise<Mended> {
    const { bytes, restAt, likeness, sha256, hasScripts } = made;
    // Without scripts, a page shows its visitors just what its copy shows.
    const isDue = (): boolean =>
      shownBy !== undefined || (hasScripts && (this.#clean.get(likeness) ?? 0) < CLEAN_IN_A_ROW);
    const look = async (): Promise<Findings | undefined> => {
      const one = isDue() ? await asOneFile() : undefined;
      const found =
        one &&
        (await this.#ports.inspect([one.doctype, new Blob([one.bytes.subarray(one.restAt)])], shownBy === 'user'));
      if (found) this.#clean.set(likeness, isClean(found) ? (this.#clean.get(likeness) ?? 0) + 1 : -Infinity);
      return found;
    };
    const findings = isDue() ? await this.#inTurn(look) : undefined;
    if (!findings || isClean(findings)) return { bytes, sha256 };
    const { head, end } = additionsFor(findings, this.#ports.labels);
    const whole = new Uint8Array(
      await new Blob([bytes.subarray(0, restAt), head, bytes.subarray(restAt), end]).arrayBuffer(),
    );
    return { bytes: whole, sha256: await wholeSha256(whole), needsScripts: findings.needsScripts };
  }
}
