/** Why a link was left out. Their places are stored, so add at the end. Batches of earlier releases have only the first. */
export const REASONS = [
  'unstated',
  'unticked',
  'action',
  'doubtful',
  'trap',
  'pattern',
  'extension',
  'notAFile',
  'outside',
  'method',
  'nofollow',
  'menu',
  'depth',
  'dry',
  'nofollowPage',
] as const;

export type LeftOutReason = (typeof REASONS)[number];

/** These are about one place where it was seen, so a link from elsewhere takes it after all. */
export const OF_ONE_SIGHTING: readonly (LeftOutReason | undefined)[] = [
  'method',
  'nofollow',
  'nofollowPage',
  'menu',
  'depth',
  'dry',
];

/** To take all of these at once could do much harm, so each takes a click of its own. */
export const TAKEN_ONE_BY_ONE: readonly LeftOutReason[] = ['unstated', 'action', 'method'];
