/** The address, if it is one that Mosey fetches. */
export function httpUrl(text: string, base?: string): URL | undefined {
  const url = URL.parse(text, base);
  return url?.protocol === 'http:' || url?.protocol === 'https:' ? url : undefined;
}

/** A host is a host name, whatever the scheme or port, with or without the root's dot. */
export function hostOf(url: URL | string): string {
  const { hostname } = typeof url === 'string' ? new URL(url) : url;
  return hostname.endsWith('.') ? hostname.slice(0, -1) : hostname;
}
