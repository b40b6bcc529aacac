/** What the open page is taken as, where that is not some of its links. */
export type Whole = { is: 'page' | 'listing' } | { is: 'record'; service: string };

/** Where a batch's links come from. `reading`: the page has yet to be looked at. */
export type Source = { is: 'reading' | 'paste' | 'links' } | Whole;

export const isWhole = (source: Source): source is Whole => /^(page|listing|record)$/.test(source.is);
