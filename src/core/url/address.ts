/** The address, if it is one that Mosey fetches. */
export function httpUrl(text: string, base?: string): URL | undefined {
  const url = URL.parse(text, base);
  return url?.protocol === 'http:' || url?.protocol === 'https:' ? url : undefined;
}

export const withoutFragment = (url: string): string => url.split('#', 1).join();

/** A host is a host name, whatever the scheme or port, with or without the root's dot. */
export function hostOf(url: URL | string): string {
  const { hostname } = typeof url === 'string' ? new URL(url) : url;
  return hostname.endsWith('.') ? hostname.slice(0, -1) : hostname;
}

export const LOCAL_ENDINGS = ['localhost', 'local', 'internal', 'home.arpa'];
const LOCAL_NETWORKS = [
  '(?:0|10|127|169\\.254|192\\.168)',
  '172\\.(?:1[6-9]|2\\d|3[01])',
  '100\\.(?:6[4-9]|[7-9]\\d|1[01]\\d|12[0-7])',
];
const LOCAL_ADDRESS = new RegExp(`^(?:${LOCAL_NETWORKS.join('|')})\\.`);
/** For the browser's own rules, which must be short: those networks, names with no dot, and any IPv6 literal. */
export const LOCAL_PATTERNS = [...LOCAL_NETWORKS.map((network) => `${network}\\.[\\d.]+`), '[^./]+', '\\[[^/]+'];

/**
 * Whether a host is on this machine or its own network, as far as its name shows: an extension cannot look names up.
 * `URL` has already turned every spelling of an address into the usual one.
 */
export function isLocal(host: string): boolean {
  // A frame with no address of its own, such as a `data:` one, can be in any page.
  if (host === '') return false;
  if (host.startsWith('[')) {
    const [, high, low] = /^\[(?:::ffff:|::|64:ff9b::)([\da-f]+):([\da-f]+)\]$/.exec(host) ?? [];
    if (high === undefined || low === undefined)
      return /^\[(::[\da-f]{0,4}\]|f[cd][\da-f]{2}:|fe[89a-f][\da-f]:)/.test(host);
    return isLocal([high, low].flatMap((half) => [parseInt(half, 16) >> 8, parseInt(half, 16) & 255]).join('.'));
  }
  if (!/^[\d.]+$/.test(host)) return !host.includes('.') || LOCAL_ENDINGS.some((ending) => host.endsWith(`.${ending}`));
  return LOCAL_ADDRESS.test(host);
}

/** Takes `user:password@` out of every address in a text, with or without its scheme. */
export function withoutPasswords(text: string): string {
  return text.includes('@')
    ? text.replace(/[^\s/\\]+/g, (part: string, at: number) => {
        const [colon, sign] = [part.indexOf(':'), part.lastIndexOf('@')];
        if (colon < 0 || sign < colon) return part;
        const from = Math.max(...['<', '(', '"', "'"].map((opener) => part.lastIndexOf(opener, colon))) + 1;
        const isInPath = from === 0 && /^[^/\\]?[/\\]$/.test(text.slice(Math.max(0, at - 2), at));
        return isInPath || /^mailto:/i.test(part.slice(from)) ? part : part.slice(0, from) + part.slice(sign + 1);
      })
    : text;
}
