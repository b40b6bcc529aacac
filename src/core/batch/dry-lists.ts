import { MAX_DRY_PIECES } from '../base/limits';
import type { ListPiece } from '../link/link';

/**
 * Stops lists that lead only to more lists. A few of each level are read, so that a deep tree with files at its leaves
 * still shows them. What the user's own list names is always read.
 */
export class DryLists {
  readonly #admitted: number[] = [];

  admits({ dryPieces: level }: ListPiece): boolean {
    if (level < 2) return true;
    this.#admitted[level] = (this.#admitted[level] ?? 0) + 1;
    return level <= MAX_DRY_PIECES.inRow && this.#admitted[level] <= MAX_DRY_PIECES.ofLevel;
  }
}
