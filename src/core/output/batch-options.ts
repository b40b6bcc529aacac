import type { Settings } from '../settings/settings';
import type { Choices } from '../take/takes';
import type { Known } from './known';
import type { Place } from './template';

/** What the user chose for a batch. */
export interface BatchOptions extends Choices, Place {
  /** A single clicked link, which goes ahead of batches. */
  clicked?: boolean;
  /** The tab whose page may ask how its links are doing. */
  tabId?: number;
  /** The Firefox container of the tab that its links came from, whose cookies they get in place of the usual ones. */
  container?: string;
  /** How each file is named inside the folder; by default, as it is served. */
  template?: string;
  /** What to do with links that were saved into this folder before; by default, ask whether they have changed. */
  savedBefore?: 'skip' | 'again';
  /** The names of its output format and its destination, where they are not the first of their tables. */
  saveAs?: string;
  destination?: string;
  /** Stands for the click that started it, which starts no second one. */
  order?: string;
  /** Stands for the command line that started it. */
  command?: string;
  /** Stands for its links and its take, wherever and whenever they are given. Only a batch that finds links has one. */
  sourceKey?: string;
  /** It is a later run of a source. */
  again?: Again;
}

/** A pair of receipts in a batch's folder, and what stands for all that they say. */
export interface ReceiptPair {
  nth: number;
  gist: string;
  /** Of each as it was written, so that one which the user has changed is known. Before format 3 none was noted. */
  sha256?: { manifest: string; sums: string };
}

export interface Again {
  source: number;
  /** The receipts that the last run left. */
  receipts?: ReceiptPair;
  /** The archives that hold what earlier checks brought. */
  archives?: readonly Known[];
  /** One of those has gone or is damaged, so all is fetched again. */
  isAfresh?: boolean;
  /** Nobody clicked for it. */
  isScheduled?: boolean;
  /** Pages that the sitemap dates before their copies need not be asked for. */
  trustsDates?: boolean;
}

/** All that the queue knows of a batch's output. */
export interface Traits {
  /** What is written at a time: each link as it comes, or the batch as a whole. */
  unit: 'link' | 'batch';
  /** Whether it wants every hop of a link, and not only the body. */
  recordsAll: boolean;
  /** Whether a batch whose unit is the link has something to write as a whole, too. */
  hasSummary: boolean;
}

export type TraitsOf = (options: BatchOptions, settings: Settings) => Traits;
