// Apart from the formats themselves, which the popup loads.
import type { FormatName, Writer } from './format';
import { writeWacz } from './wacz';
import { writeWarc } from './warc';
import { writeZip } from './zip';

export const WRITERS: Record<FormatName, Writer> = { zip: writeZip, warc: writeWarc, wacz: writeWacz };
