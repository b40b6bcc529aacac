// The real reading and copying, without a thread of their own.
import { Readers } from '../../src/background/readers';
import { PageWork } from '../../src/platform/threads/page-work';

export const sameThread = (newWork = () => new PageWork()) =>
  new Readers(() => ({ work: Promise.resolve(newWork()), isUp: () => true, end: () => {} }));
