/** 53 bits that stand for a text. Among a million texts, two share them once in 18,000 times. */
export function hashOf(text: string): number {
  let [low, high] = [0x811c9dc5, 0x9747b28c];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ text.charCodeAt(at), 0x5bd1e995);
  }
  return ((high ^ (high >>> 13)) >>> 11) * 2 ** 32 + (low >>> 0);
}

/** The same for several such numbers, in their order. */
export function hashOfAll(hashes: number[]): number {
  let [low, high] = [0x811c9dc5, 0x9747b28c];
  for (const hash of hashes) {
    low = Math.imul(low ^ (low >>> 15) ^ hash, 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ (hash / 2 ** 32), 0x5bd1e995);
  }
  return ((high ^ (high >>> 13)) >>> 11) * 2 ** 32 + (low >>> 0);
}
