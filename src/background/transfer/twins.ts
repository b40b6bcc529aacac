import type { Answer } from '../../core/link/answer';
import type { FileResult } from '../../core/link/file-result';
import { batchOf, linkId, positionOf } from '../../core/link/id';
import { isToldByBytes, mayHaveTwin } from '../../core/source/compare';
import type { Asking } from '../../core/take/visit';
import type { Store } from '../store/store';

/** A placeholder comes often, so it is still among the last few thousand files. */
const REMEMBERED = 5000;

type Gave = Pick<FileResult, 'link' | 'url' | 'sha256' | 'size'>;

/** Finds links of one batch that gave the same: the same bytes, or whatever lay at one address. */
export class Twins {
  readonly #store: Store;
  /** The first link with each sign, and each link's latest checksum. Those used last are last. */
  readonly #firsts = new Map<string, { id: number; sha256: string }>();
  readonly #latest = new Map<number, string>();
  readonly #recalled = new Map<number, Promise<void>>();

  constructor(store: Store) {
    this.#store = store;
  }

  /** Notes in an answer which other link gave the same, if one did. */
  async mark(id: number, asking: Asking, url: string, answer: Answer & { kind: 'delivered' }): Promise<Answer> {
    if (!mayHaveTwin(asking)) return answer;
    const [{ sha256, size }, byBytes] = [answer.capture, isToldByBytes(asking.link, asking.take)];
    if (!this.#recalled.has(batchOf(id))) this.#recalled.set(batchOf(id), this.#recall(id, byBytes));
    await this.#recalled.get(batchOf(id));
    const sameAs = this.#note(id, { link: asking.link.url, url, sha256, size }, byBytes);
    return sameAs === undefined ? answer : { ...answer, sameAs, likeness: answer.likeness ?? sha256 };
  }

  /** The worker may have slept since the batch's last file. */
  async #recall(id: number, byBytes: boolean): Promise<void> {
    const count = Math.min(positionOf(id), REMEMBERED / 10);
    const ids = Array.from({ length: count }, (_, nth) => linkId(batchOf(id), positionOf(id) - count + nth));
    for (const result of await this.#store.results(ids).catch(() => []))
      if (result?.file) this.#note(result.id, result.file, byBytes);
  }

  #note(id: number, { link, url, sha256, size }: Gave, byBytes: boolean): number | undefined {
    remember(this.#latest, id, sha256);
    const signs = [link !== url && url, byBytes && size > 0 && sha256].filter(Boolean);
    const twins = signs.map((sign) => {
      const key = `${batchOf(id)} ${sign}`;
      const known = this.#firsts.get(key);
      // A link that was fetched again may have given something else since.
      const first = known && (this.#latest.get(known.id) ?? known.sha256) === known.sha256 ? known : { id, sha256 };
      remember(this.#firsts, key, first);
      return first.id;
    });
    return twins.find((twin) => twin !== id);
  }
}

function remember<Key, Value>(map: Map<Key, Value>, key: Key, value: Value): void {
  map.delete(key);
  map.set(key, value);
  if (map.size <= 2 * REMEMBERED) return;
  for (const oldest of [...map.keys()].slice(0, REMEMBERED)) map.delete(oldest);
}
