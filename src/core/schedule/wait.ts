/** "Not before, because". A wait that only the user can end lasts until Infinity. */
export interface Wait<Reason> {
  until: number;
  because: Reason;
}

/** The wait that ends last; of equals, the first. */
export function latest<Reason>(...waits: (Wait<Reason> | undefined)[]): Wait<Reason> | undefined {
  let found: Wait<Reason> | undefined;
  for (const wait of waits) if (wait && (!found || wait.until > found.until)) found = wait;
  return found;
}
