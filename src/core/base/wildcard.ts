/** Whether a text holds a pattern, in which `*` stands for anything. With `isWhole`, the pattern must be all of it. */
export function holdsPattern(text: string, pattern: string, isWhole = false): boolean {
  const [first = '', ...rest] = (isWhole ? pattern : `*${pattern}*`).split('*');
  const last = rest.pop();
  if (last === undefined) return text === first;
  let at = first.length;
  for (const piece of rest) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.startsWith(first) && text.endsWith(last) && at <= text.length - last.length;
}
