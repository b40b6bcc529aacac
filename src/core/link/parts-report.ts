import type { Cause } from '../http/failure';

/** Why a copy lacks a part: it could not be fetched, was past a limit, or may be an action. */
export type Lack = Cause | 'tooMany' | 'tooNested' | 'action';

/** What became of a page's parts. */
export interface PartsReport {
  total: number;
  missing: number;
  /** The first few of those. */
  lacks: { url: string; why: Lack }[];
}
