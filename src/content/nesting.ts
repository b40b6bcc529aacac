// Scripts can nest elements in ways that no parser would, and that a snapshot's text must bring back all the same.

const CLOSES_PARAGRAPH =
  /^(address|article|aside|blockquote|center|details|dialog|d[ltd]|div|fieldset|figcaption|figure|footer|form|h[1-6]|header|hgroup|hr|li|main|menu|nav|[ou]l|p|pre|search|section|summary|table)$/;
const TABLE_PARTS: Record<string, RegExp | undefined> = {
  table: /^(caption|colgroup|thead|tbody|tfoot|tr|script|style|template)$/,
  thead: /^(tr|script|style|template)$/,
  tbody: /^(tr|script|style|template)$/,
  tfoot: /^(tr|script|style|template)$/,
  tr: /^(t[dh]|script|style|template)$/,
};
const IN_TABLE = /^(table|caption|colgroup|thead|tbody|tfoot|tr|td|th)$/;

/** The names of the open elements that a start tag may close. */
export type Open = readonly string[];

/** Whether a parser would close an open element at this one's start. An `applet` around it keeps that from happening. */
export function closesOpen(name: string, open: Open): boolean {
  const isHeading = (one = ''): boolean => /^h[1-6]$/.test(one);
  return (
    (open.includes('p') && CLOSES_PARAGRAPH.test(name)) ||
    (/^(a|button|li|nobr)$/.test(name) && open.includes(name)) ||
    (/^d[dt]$/.test(name) && open.some((one) => /^d[dt]$/.test(one))) ||
    (isHeading(name) && isHeading(open.at(-1)))
  );
}

export function openInside(name: string, open: Open): Open {
  if (/^(td|th|caption|object|foreignObject)$/.test(name)) return [];
  const kept = /^([oud]l|menu)$/.test(name) ? open.filter((one) => !/^(li|d[dt])$/.test(one)) : open;
  return [...kept.filter((one) => /^(p|a|button|li|nobr|d[dt])$/.test(one) && one !== name), name];
}

function isSound(part: Element): boolean {
  const fits = TABLE_PARTS[part.localName];
  const isInPlace = (node: Node): boolean =>
    node.nodeType === Node.ELEMENT_NODE
      ? fits?.test((node as Element).localName) === true && isSound(node as Element)
      : node.nodeType !== Node.TEXT_NODE || node.nodeValue?.trim() === '';
  return !fits || [...part.childNodes].every(isInPlace);
}

const soundTables = new WeakMap<Element, boolean>();

/** Whether a parser would drop or move it, so that it must be written as a `div` that is drawn like it. */
export function isMisplaced(element: Element): boolean {
  const { localName: name, parentElement: parent } = element;
  if (name === 'form') return Boolean(parent?.closest('form'));
  if (!IN_TABLE.test(name)) return false;
  if (name === 'table') soundTables.set(element, isSound(element));
  else
    soundTables.set(
      element,
      parent !== null && soundTables.get(parent) === true && TABLE_PARTS[parent.localName]?.test(name) === true,
    );
  return !soundTables.get(element);
}
