// Some apps have all their pages at one address, and tell them apart after its `#`.

/** With its `#`. Empty for any other fragment, and for an app's front page. */
export const routeOf = (address: string): string =>
  /^#(!\/?|\/)[^/].*/s.exec(address.slice(address.indexOf('#')))?.[0] ?? '';

/** A route may name a place on its page, as there is no second `#` for that. */
export function placeIn(address: string): { page: string; id: string } | undefined {
  const [, page, id] = /^([^#]*#[!/][^?]*)\?(?:id|anchor)=([^&]+)$/.exec(address) ?? [];
  return page && id ? { page, id } : undefined;
}
