import { safeName } from '../names/safe';
import type { Settings } from '../settings/settings';
import { takeOf } from '../take/takes';
import type { BatchOptions, Traits } from './batch-options';
import type { Format } from './format';

/** By the name that a batch stores. A batch with none saves single files. */
export const FORMATS: Readonly<Record<string, Format>> = {
  zip: { name: 'zip', label: 'ZIP', ending: '.zip', holds: 'files' },
  warc: { name: 'warc', label: 'WARC', ending: '.warc.gz', holds: 'replies' },
  wacz: { name: 'wacz', label: 'WACZ', ending: '.wacz', holds: 'replies' },
};

export const formatOf = ({ saveAs = '' }: BatchOptions): Format | undefined => FORMATS[saveAs];

/** An archive is named after its batch's folder. `nth` counts that batch's archives from 1. */
export const archiveName = (folder: string, { ending }: Pick<Format, 'ending'>, nth = 1): string =>
  safeName(`${folder.split('/').at(-1) || 'Mosey'}${nth > 1 ? `-${nth}` : ''}${ending}`);

export function outputTraits(options: BatchOptions, { receipts }: Settings): Traits {
  const format = formatOf(options);
  return {
    unit: format ? 'batch' : 'link',
    recordsAll: format?.holds === 'replies',
    hasSummary: receipts || options.sourceKey !== undefined || takeOf(options).layout === 'site',
  };
}
