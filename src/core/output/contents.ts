// The page by which a site's copy is opened. Like a copy, it has no script and reaches no network.
import { escaped } from '../copy/fragments';
import type { FileResult } from '../link/file-result';
import { decodeName } from '../names/stated';
import { withoutSecrets } from '../url/secrets';
import { relativeAddress } from './site-path';
import { dayOf } from './template';

export const CONTENTS_NAME = 'Contents.html';

/** `path` starts where the contents lie. `isStart`: the user gave its address. */
export type Listed = Pick<FileResult, 'path' | 'url' | 'fetchedAt'> & { title?: string; isStart?: boolean };

export type ContentsLabels = Record<'language' | 'contents' | 'start' | 'title' | 'date' | 'address', string>;

const HEAD = `<meta charset="utf-8"><meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>body{font:16px/1.5 system-ui,sans-serif;max-width:70em;margin:2em auto;padding:0 1em}table{border-collapse:collapse;width:100%}
th,td{text-align:left;vertical-align:top;padding:.3em 1em .3em 0;border-bottom:1px solid #8884;overflow-wrap:anywhere}
td:nth-child(2){white-space:nowrap}td+td{font-size:.9em;opacity:.75}p{font-size:1.25em}</style>`;

export function contentsOf(pages: Listed[], labels: ContentsLabels): string {
  const shown = ({ url }: Listed): string => escaped(decodeName(withoutSecrets(url)));
  const linkTo = (page: Listed): string =>
    `<a href="${escaped(relativeAddress(CONTENTS_NAME, page.path))}">${escaped(page.title ?? '') || shown(page)}</a>`;
  const sorted = pages.toSorted((a, b) => (a.url < b.url ? -1 : 1));
  const starts = sorted
    .filter(({ isStart }) => isStart)
    .map((page) => `<p>${escaped(labels.start)} ${linkTo(page)}</p>`);
  const heads = [labels.title, labels.date, labels.address].map((label) => `<th>${escaped(label)}</th>`);
  const rows = sorted.map(
    (page) => `<tr><td>${linkTo(page)}</td><td>${dayOf(page.fetchedAt)}</td><td>${shown(page)}</td></tr>`,
  );
  const title = escaped(labels.contents);
  return [
    `<!doctype html><html lang="${labels.language}"><head>${HEAD}<title>${title}</title></head><body><h1>${title}</h1>`,
    ...starts,
    `<table><tr>${heads.join('')}</tr>`,
    ...rows,
    '</table></body></html>\n',
  ].join('\n');
}
