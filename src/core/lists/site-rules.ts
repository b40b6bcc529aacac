import { targetOf } from '../http/sign-in';
import { hostOf } from '../url/address';
import { isDoiHost } from './papers';

/** Turns a link to a viewer into what the site's own download button asks for. */
interface SiteRule {
  /** Tested on the host name, path and query. */
  matches: RegExp;
  /** `found` are the pattern's groups. */
  rewrite(url: URL, found: string[]): void;
  /** Other sites may use such an address too, so except on these hosts it is rewritten only once a viewer has come. */
  sureOn?: RegExp;
}

const NO_HOST = /^$/;

/** Other parameters keep their very spelling, since one may be a key. */
function setParameter(url: URL, name: string, value: string, ...dropped: string[]): void {
  const others = url.search
    .slice(1)
    .split('&')
    .filter((pair) => pair && ![name, ...dropped].includes(pair.split('=', 1).join()));
  url.search = [...others, `${name}=${value}`].join('&');
}

/** To add a site, add an entry here and a row to its test. */
const RULES: Record<string, SiteRule> = {
  arXiv: {
    matches: /^(?:www\.|export\.)?arxiv\.org\/abs\/([^?]+?)\/?(?:\?|$)/,
    rewrite: (url, [id]) => Object.assign(url, { pathname: `/pdf/${id}`, search: '' }),
  },
  Dropbox: {
    matches: /^(?:www\.)?dropbox\.com\/(?:s|sh|scl\/f[io])\//,
    rewrite: (url) => setParameter(url, 'dl', '1', 'raw'),
  },
  // It stays on github.com, since the raw host serves Git LFS pointers in place of their files.
  GitHub: {
    matches: /^(?:www\.)?github\.com(\/[^/]+\/[^/]+)\/blob(\/[^?]+)/,
    rewrite: (url, [repository, path]) => Object.assign(url, { pathname: `${repository}/raw${path}`, search: '' }),
  },
  'Google Drive': {
    matches: /^drive\.google\.com\/(?:file(\/u\/\d+)?\/d\/|open\?(?:.*&)?id=)([\w-]+)/,
    rewrite(url, [account = '', id = '']) {
      url.pathname = `${account}/uc`;
      setParameter(url, 'export', 'download', 'usp');
      setParameter(url, 'id', id);
    },
  },
  'Google Docs, Sheets and Slides': {
    matches:
      /^docs\.google\.com(\/(document|spreadsheets|presentation)(?:\/u\/\d+)?\/d\/[\w-]{2,})(?:\/(?:edit|view|htmlview|preview|mobilebasic)?)?(?:\?|$)/,
    rewrite(url, [path, kind]) {
      url.pathname = `${path}/export`;
      const format = kind === 'document' ? 'docx' : kind === 'spreadsheets' ? 'xlsx' : 'pptx';
      setParameter(url, 'format', format, 'usp', 'gid', 'tab', 'slide');
    },
  },
  Wiley: {
    matches: /\/doi\/e?pdf(\/10\.[^?]+)/,
    rewrite: (url, [doi]) => (url.pathname = `/doi/pdfdirect${doi}`),
    sureOn: /onlinelibrary[.-]wiley[.-]com/,
  },
  'Open Journal Systems': {
    matches: /\/(?:article|issue|preprint)\/view\/[^/?]+\/[^/?]+(?:\/\d+)?\/?(?:\?|$)/,
    rewrite: (url) => (url.pathname = url.pathname.replace(/(article|issue|preprint)\/view\//, '$1/download/')),
    sureOn: NO_HOST,
  },
  Moodle: {
    matches: /^[^?]*\/mod\/resource\/view\.php\?(?:.*&)?(?:id|r)=\d/,
    rewrite: (url) => setParameter(url, 'redirect', '1', 'forceview'),
  },
  Canvas: {
    matches:
      /^[^/]+(\/(?:courses|groups|users)\/[\d~]+\/files)(?:\/([\d~]+)(?:\/(?:file_)?preview)?\/?(?:\?|$)|(?:\/folder\/[^?]*|\/search|\/)?\?(?:.*&)?preview=([\d~]+))/,
    rewrite(url, [files, inPath, inQuery]) {
      url.pathname = `${files}/${inPath ?? inQuery}/download`;
      setParameter(url, 'download_frd', '1', 'wrap', 'preview');
    },
  },
};

/** Most addresses are ruled out by this alone. */
const MAY_MATCH = /arxiv|dropbox|github|\.google\.|\/mod\/resource\/|[\d~]\/files[/?]|\/doi\/e?pdf\/|\/view\//;
/** What those download buttons ask for, where the address has no file name. */
const DOWNLOADS =
  /^https?:\/\/((drive|docs)\.google\.com(:\d+)?\/(.*\/)?(uc|open|export)\b|drive\.usercontent\.google\.com\b|.*\/doi\/pdfdirect\/|.*\/files\/[\d~]+\/download\b)/;

/** The address of the file behind a link to a viewer, if a rule knows it. `isViewer`: its page has shown that it is one. */
export function fileBehind(address: string, isViewer = false): string | undefined {
  // Only where it leads shows whether this is a file or a document.
  if (!MAY_MATCH.test(address) || (!isViewer && address.includes('/open?'))) return undefined;
  const url = new URL(address);
  for (const rule of Object.values(RULES)) {
    const found = rule.matches.exec(url.hostname + url.pathname + url.search);
    if (!found || !(isViewer || (rule.sureOn?.test(url.hostname) ?? true))) continue;
    rule.rewrite(url, found.slice(1));
    return url.href;
  }
  return undefined;
}

/** Whether an address is for a file, though its name need not say so. */
export function promisesFile(address: string): boolean {
  const url = targetOf(address);
  return isDoiHost(hostOf(url)) || DOWNLOADS.test(url) || fileBehind(url) !== undefined;
}
