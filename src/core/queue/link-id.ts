/** A link is its batch and position. As one number, ids sort in the order in which links were listed. */
const POSITIONS = 2 ** 20;

export const linkId = (batch: number, position: number): number => batch * POSITIONS + position;
export const batchOf = (id: number): number => Math.floor(id / POSITIONS);
export const positionOf = (id: number): number => id % POSITIONS;

/** Added to an id or an arrival number, these give a rank. Ordinary links rank by their id alone. */
export const RANK = { clicked: -(2 ** 52), hop: -(2 ** 51) };
