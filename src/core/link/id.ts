/** A link is its batch and position. As one number, ids sort in the order in which links were listed. */
const POSITIONS = 2 ** 20;

export const linkId = (batch: number, position: number): number => batch * POSITIONS + position;
export const batchOf = (id: number): number => Math.floor(id / POSITIONS);
export const positionOf = (id: number): number => id % POSITIONS;

/** For a request of no batch. They lie far below the ids of reads of robots.txt. */
export const errandId = (nth: number): number => -(2 ** 40) - nth;

/** Added to an id or an arrival number, these give a rank. Ordinary links rank by their id alone. */
export const RANK = { clicked: -(2 ** 52), hop: -(2 ** 51), part: -(2 ** 50) };

const BATCH_FILES = ['archive', 'manifest', 'sums', 'scratch', 'contents', 'description'] as const;

/** The files that a batch writes as a whole are staged and saved under positions that no link can have. */
export const batchFileId = (batch: number, file: (typeof BATCH_FILES)[number]): number =>
  linkId(batch + 1, -1 - BATCH_FILES.indexOf(file));
export const isBatchFileId = (id: number): boolean => positionOf(id) >= POSITIONS - BATCH_FILES.length;
