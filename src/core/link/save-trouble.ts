/** Why a file could not be saved. */
export type SaveTrouble =
  | 'diskFull'
  | 'askWhere'
  | 'noAccess'
  | 'blocked'
  | 'userCancelled'
  | 'saveFailed'
  | 'renamed'
  | 'lapsed'
  | 'unplugged';

/** These would befall every file. The others hold one link, until they come several times in a row. */
export const SHARED_TROUBLES = new Set<SaveTrouble>([
  'diskFull',
  'askWhere',
  'noAccess',
  'renamed',
  'lapsed',
  'unplugged',
]);
