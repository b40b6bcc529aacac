/** Turns a link to a viewer into what the site's own download button asks for. */
interface SiteRule {
  /** Tested on the host name, path and query. */
  matches: RegExp;
  /** `found` are the pattern's groups. */
  rewrite(url: URL, found: string[]): void;
}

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
    matches: /^drive\.google\.com\/file(\/u\/\d+)?\/d\/([\w-]+)/,
    rewrite(url, [account = '', id = '']) {
      url.pathname = `${account}/uc`;
      setParameter(url, 'export', 'download', 'usp');
      setParameter(url, 'id', id);
    },
  },
  Moodle: {
    matches: /\/mod\/resource\/view\.php\?(?:.*&)?(?:id|r)=\d/,
    rewrite: (url) => setParameter(url, 'redirect', '1', 'forceview'),
  },
  Canvas: {
    matches:
      /^[^/]+(\/(?:courses|groups|users)\/[\d~]+\/files)(?:\/([\d~]+)(?:\/(?:file_)?preview)?\/?(?:\?|$)|[^?]*\?(?:.*&)?preview=([\d~]+))/,
    rewrite(url, [files, inPath, inQuery]) {
      url.pathname = `${files}/${inPath ?? inQuery}/download`;
      setParameter(url, 'download_frd', '1', 'wrap', 'preview');
    },
  },
};

/** Most addresses are ruled out by this alone. */
const MAY_MATCH = /arxiv|dropbox|github|drive\.google|\/mod\/resource\/|[\d~]\/files[/?]/;

/** The address of the file behind a link to a viewer, if a rule knows it. */
export function fileBehind(address: string): string | undefined {
  if (!MAY_MATCH.test(address)) return undefined;
  const url = new URL(address);
  for (const rule of Object.values(RULES)) {
    const found = rule.matches.exec(url.hostname + url.pathname + url.search);
    if (!found) continue;
    rule.rewrite(url, found.slice(1));
    return url.href;
  }
  return undefined;
}
