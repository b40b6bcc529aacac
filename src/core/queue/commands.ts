import type { LeftOutReason } from '../link/left-out';
import type { LinkAction } from '../link/life';
import type { LinkStatus } from '../link/status';
import type { Choices } from '../take/takes';

export type HostAction =
  'pause' | 'resume' | 'cancel' | 'retry' | 'skip' | 'endPenalty' | 'visited' | 'tryNow' | 'saveAnyway';
/** `cancel` still writes what was fetched into its archive, and `discard` does not. */
export type BatchAction = 'pause' | 'resume' | 'cancel' | 'discard' | 'saveNow' | 'goOn' | Requeue;
export type Requeue = 'retry' | 'saveAnyway' | 'allow' | 'takeAfterAll';

/** What the user can ask for. A command that does not fit its target's state does nothing. */
export type Command =
  | { on: 'link'; id: number; action: LinkAction }
  | { on: 'host'; key: string; action: HostAction }
  /** `cause` narrows a retry to one kind of failure, or to the pages that lack parts. */
  | { on: 'batch'; id: number; action: BatchAction; cause?: LinkStatus }
  /** Takes all that a batch has left out for one reason. */
  | { on: 'leftOut'; id: number; reason: LeftOutReason }
  /** Widens a crawl. `positions` are those of the links that it had left out, and that are wanted now. */
  | { on: 'widen'; id: number; choices: Pick<Choices, 'alsoInclude' | 'followAll'>; positions: number[] }
  /** Resumes a batch of single files in another format. */
  | { on: 'format'; id: number; saveAs: string }
  /** Lets a batch use the cookies of a host that wanted them, and tries again what was turned away. */
  | { on: 'cookies'; id: number; host: string }
  /** It leaves alone what was paused one by one. */
  | { on: 'all'; action: 'pause' | 'resume' }
  | { on: 'network'; action: 'resume' | 'skip' };
