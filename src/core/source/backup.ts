// Settings, rules and watched sources as one file, without secrets.
import * as v from 'valibot';
import { fitting, parseJson } from '../base/json';
import { readChecksum, writeChecksum } from '../http/digest';
import type { Link } from '../link/link';
import type { BatchOptions } from '../output/batch-options';
import { FORMATS } from '../output/formats';
import type { Settings } from '../settings/settings';
import { OPTION_NAMES, OPTIONS } from '../take/options';
import { TAKE_NAMES } from '../take/takes';
import { PERIODS, type Period } from './source';

const [text, flag, count] = [
  v.optional(v.string()),
  v.optional(v.boolean()),
  v.optional(v.pipe(v.number(), v.minValue(0))),
];
const texts = v.optional(v.array(v.string()));

/** Parsing drops all other fields, passwords and tabs among them. */
const Options = v.object({
  folder: v.string(),
  subfolder: text,
  template: text,
  saveAs: v.optional(v.picklist(Object.keys(FORMATS))),
  take: v.optional(v.picklist(TAKE_NAMES)),
  unticked: texts,
  fromArchive: flag,
  ...Object.fromEntries(OPTION_NAMES.map((name) => [name, { switch: flag, count, list: texts }[OPTIONS[name].kind]])),
});
/** A link from a page keeps that page's origin, which decides on its cookies. */
const Entry = v.object({
  url: v.string(),
  name: text,
  text,
  checksum: text,
  mirrors: texts,
  origin: v.optional(v.pipe(v.string(), v.url())),
});
const Rule = v.looseObject({ pattern: v.string() });
const File = v.object({
  mosey: v.literal(1),
  settings: v.looseObject({ rules: v.optional(v.array(Rule)) }),
  sources: v.array(
    v.object({ period: v.picklist(Object.keys(PERIODS) as Period[]), options: Options, links: v.array(Entry) }),
  ),
});

export interface Backup {
  /** Each is checked as it is applied. */
  settings: Partial<Settings>;
  sources: { period: Period; options: BatchOptions; links: Link[] }[];
}

export function writeBackup({ settings, sources }: Backup): string {
  const entryOf = ({
    url,
    listed = url,
    name,
    text: title,
    checksum,
    mirrors,
    page,
  }: Link): v.InferOutput<typeof Entry> => ({
    url: listed,
    name,
    text: title,
    checksum: checksum && writeChecksum(checksum),
    mirrors,
    origin: page && (page.sandboxed || !page.url.startsWith('http') ? 'about:blank' : new URL(page.url).origin),
  });
  const file = {
    mosey: 1,
    settings,
    sources: sources.map((source) => ({ ...source, links: source.links.map(entryOf) })),
  };
  return JSON.stringify(v.parse(File, file), undefined, 2);
}

/** Undefined if the text is no such file. */
export function readBackup(written: string): Backup | undefined {
  const file = fitting(File, parseJson(written));
  const linkOf = ({ origin, checksum = '', ...link }: v.InferOutput<typeof Entry>): Link => ({
    ...link,
    checksum: readChecksum(checksum),
    page: origin === undefined ? undefined : { url: origin, title: '', policy: 'no-referrer' },
  });
  return (
    file && {
      settings: file.settings,
      sources: file.sources.map((source) => ({ ...source, links: source.links.map(linkOf) })),
    }
  );
}
