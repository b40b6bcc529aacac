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
] as const;

export type Reason = (typeof REASONS)[number];
