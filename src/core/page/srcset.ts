/** The addresses of a `srcset`, each with its width, or its density if it gives none. An address may hold commas. */
export function readSrcset(srcset: string): { address: string; size: number }[] {
  const candidates = srcset.matchAll(/([^\s,](?:\S*[^\s,])?)(?:,+|\s+([^,]*)|$)/g);
  return Array.from(candidates, ([, address = '', descriptor = '']) => ({
    address,
    size: parseFloat(descriptor) || 1,
  }));
}
