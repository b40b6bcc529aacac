// BibTeX, RIS, PubMed's and EndNote's tagged formats, and CSL-JSON. Each entry is parsed alone, so that a broken one costs no other.
import { plugins } from '@citation-js/core';
import '@citation-js/plugin-bibtex';
import '@citation-js/plugin-ris';
import { citationOf } from '../../page/citation';
import { findAddresses } from '../addresses';
import { ListRefused, type ListBuilder } from '../list';
import { addressOf, unescapeTex } from '../papers';
import { splitLines } from './lines';

function* entriesOf(text: string, start: RegExp): Generator<{ line: number; entry: string }> {
  const lines = splitLines(text);
  const starts = lines.flatMap((line, index) => (start.test(line) ? index : []));
  for (const [nth, from] of starts.entries())
    yield { line: from + 1, entry: lines.slice(from, starts[nth + 1]).join('\n') };
}

function attempt<Value>(parse: () => Value): Value | undefined {
  try {
    return parse();
  } catch {
    return undefined;
  }
}

export function readBibtex(text: string, list: ListBuilder): void {
  for (const { line, entry: source } of entriesOf(text, /^\s*@\w+\s*[{(]/)) {
    if (/^\s*@(comment|string|preamble)\b/i.test(source)) continue;
    const entries = attempt(() => plugins.input.data(source, '@biblatex/text'));
    if (!entries) list.refuse(line, source.split('\n', 1).join(), 'brokenEntry');
    for (const entry of entries ?? []) {
      const fields = (...names: string[]): string[] =>
        names.map((name) =>
          unescapeTex(String(entry.properties[name] ?? ''))
            .replace(/\\url|[{}]/g, ' ')
            .trim(),
        );
      const addresses = (...names: string[]): string[] =>
        fields(...names).flatMap((value) =>
          value.includes('://') ? findAddresses(value).map(({ address }) => address) : [],
        );
      const [doi = '', eprint, archive, type] = fields('doi', 'eprint', 'archiveprefix', 'eprinttype');
      const address = addressOf({
        files: addresses('pdf'),
        urls: addresses('url', 'file', 'eprint', 'howpublished', 'note'),
        doi: doi.replaceAll(' ', ''),
        notes: [`${archive || type || 'arXiv'}:${eprint}`, ...fields('journal', 'note')],
      });
      if (!address) {
        list.refuse(line, entry.label, 'entryWithoutLink');
        continue;
      }
      const [{ title, author: [first] = [] } = {}] =
        attempt(() => plugins.input.data(entry, '@biblatex/entry+object')) ?? [];
      list.add(
        line,
        address,
        citationOf(
          first?.family ?? first?.literal,
          fields('year', 'date').join(),
          title?.replace(/<\/?\w[^<>]*>/g, ''),
        ),
      );
    }
  }
}

/** Mail and word processors change a tag's spaces and dash. */
const tidy = (text: string): string =>
  text.replaceAll('\u00a0', ' ').replace(/^([A-Z][A-Z\d]{1,3}) {0,2}[-–—]/gm, (_, tag: string) => `${tag.padEnd(4)}-`);

export function readRis(text: string, list: ListBuilder): void {
  for (const { line, entry } of entriesOf(tidy(text), /^\s*TY {2}-/)) {
    const [record] = attempt(() => plugins.input.data(entry, '@ris/file')) ?? [];
    const tags = (...names: string[]): string[] => names.flatMap((name) => record?.[name] ?? []);
    const [title] = tags('TI', 'T1');
    const urls = tags('UR', 'L2', 'LK').flatMap((value) => value.split(/;?\s+/));
    const address = addressOf({
      files: tags('L1'),
      urls,
      doi: tags('DO', 'DI', 'M3').join(' '),
      notes: tags('JO', 'JF', 'T2', 'N1', 'AN'),
    });
    if (address) list.add(line, address, citationOf(tags('AU', 'A1')[0], tags('PY', 'Y1', 'DA').join(), title));
    else list.refuse(line, title ?? '', record ? 'entryWithoutLink' : 'brokenEntry');
  }
}

/** PubMed's `.nbib`, whose long values go on in indented lines. */
export function readNbib(text: string, list: ListBuilder): void {
  for (const { line, entry } of entriesOf(tidy(text), /^PMID-/)) {
    const tags = tagsIn(entry.replace(/\n {4,}/g, ' '), /^([A-Z]+) *- (.*)/gm);
    const [[pmc], [pmid]] = [tags('PMC'), tags('PMID')];
    const url = pmc ? `https://pmc.ncbi.nlm.nih.gov/articles/${pmc}/` : `https://pubmed.ncbi.nlm.nih.gov/${pmid}/`;
    const doi = tags('AID', 'LID').find((id) => id.endsWith('[doi]')) ?? '';
    const address = addressOf({ files: [], urls: [url], doi, notes: [] }) ?? url;
    list.add(line, address, citationOf(tags('FAU')[0], tags('DP').join(), tags('TI', 'BTI')[0]?.replace(/\.$/, '')));
  }
}

/** EndNote's `.enw`. */
export function readEnw(text: string, list: ListBuilder): void {
  for (const { line, entry } of entriesOf(text, /^%0 /)) {
    const tags = tagsIn(entry, /^%(\S) (.*)/gm);
    const address = addressOf({ files: tags('>'), urls: tags('U'), doi: tags('R').join(' '), notes: tags('J', 'Z') });
    if (address) list.add(line, address, citationOf(tags('A')[0], tags('D').join(), tags('T')[0]));
    else list.refuse(line, tags('T').join(), 'entryWithoutLink');
  }
}

function tagsIn(entry: string, tagged: RegExp): (...names: string[]) => string[] {
  const all = [...entry.matchAll(tagged)];
  return (...names) =>
    names.flatMap((name) => all.flatMap(([, tag, value = '']) => (tag === name ? value.trim() : [])));
}

/** False if the text is some other JSON. An item's number stands for its line. */
export function readCslJson(text: string, list: ListBuilder): boolean {
  const field = (value: unknown, name: string | number): unknown => Reflect.get(Object(value) as object, name);
  const textOf = (value: unknown): string => (typeof value === 'string' ? value : value ? JSON.stringify(value) : '');
  const parsed = attempt((): unknown => JSON.parse(text));
  if (parsed === undefined && /"(issued|container-title|DOI)"\s*:/.test(text))
    throw new ListRefused('brokenJson', list.file);
  const items = [parsed].flat();
  const isPaper = (item: unknown): boolean => ['DOI', 'URL', 'issued'].some((name) => field(item, name));
  if (!items.some((item) => field(item, 'type') && isPaper(item))) return false;

  for (const [nth, item] of items.entries()) {
    const [doi = '', url = '', title, issued, ...notes] = ['DOI', 'URL', 'title', 'issued', 'note', 'number'].map(
      (name) => textOf(field(item, name)),
    );
    const address = addressOf({
      files: [],
      urls: [url],
      doi: doi || (/^doi:.*/im.exec(notes.join('\n'))?.[0] ?? ''),
      notes,
    });
    const author = field(field(item, 'author'), 0);
    if (address)
      list.add(
        nth + 1,
        address,
        citationOf(textOf(field(author, 'family') ?? field(author, 'literal')), issued, title),
      );
    else list.refuse(nth + 1, title ?? '', 'entryWithoutLink');
  }
  return true;
}
