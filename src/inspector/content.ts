// Where a laid-out page has its text and pictures.
import { OUTERMOST, surroundingsIn, type Surroundings } from '../core/page/surroundings';

const UNREAD = new Set(['head', 'style', 'template', 'select', 'textarea', 'svg']);
const DIALOG = 'dialog, [role$=dialog], [aria-modal], [popover], [role=tooltip]';
/** A picture of this many pixels says as much as this many letters. */
const PICTURE = { pixels: 100 * 100, letters: 100 };

/** An element that holds something to read or see. */
export interface Holder {
  element: Element;
  /** In letters: all that it holds, and what of that is outside menus, controls and dialogs. */
  all: number;
  main: number;
  inMenu: boolean;
  children: Holder[];
}

const lettersOf = (text: string | null): number => text?.replace(/\s+/g, '').length ?? 0;

function ownLetters(element: Element): number {
  if (element.localName === 'img') {
    const { naturalWidth, naturalHeight } = element as HTMLImageElement;
    return naturalWidth * naturalHeight >= PICTURE.pixels ? PICTURE.letters : 0;
  }
  if (/^(video|canvas)$/.test(element.localName)) return PICTURE.letters;
  let letters = 0;
  for (let node = element.firstChild; node; node = node.nextSibling)
    if (node.nodeType === Node.TEXT_NODE) letters += lettersOf(node.nodeValue);
  // No selector reaches into a shadow root, so it counts as its host's own.
  for (const inner of element.shadowRoot?.children ?? []) letters += holderOf(inner)?.all ?? 0;
  return letters;
}

export function holderOf(element: Element, outer: Surroundings = OUTERMOST, inDialog = false): Holder | undefined {
  const name = element.localName;
  if (UNREAD.has(name)) return undefined;
  const attributes = {
    id: element.id,
    class: element.getAttribute('class') ?? '',
    role: element.getAttribute('role') ?? undefined,
  };
  const around = surroundingsIn({ name, attributes }, outer);
  const isAside = inDialog || element.matches(DIALOG);
  const all = ownLetters(element);
  const holder: Holder = {
    element,
    all,
    main: isAside || around.inMenu || around.inControl ? 0 : all,
    inMenu: around.inMenu,
    children: [],
  };
  for (let child = element.firstElementChild; child; child = child.nextElementSibling) {
    const inner = holderOf(child, around, isAside);
    if (!inner) continue;
    holder.children.push(inner);
    holder.all += inner.all;
    holder.main += inner.main;
  }
  return holder.all > 0 ? holder : undefined;
}

export const styleOf = (element: Element): CSSStyleDeclaration =>
  (element.ownerDocument.defaultView ?? window).getComputedStyle(element);

/** A selector for this one element, which needs no change to the page. */
export function pathOf(element: Element): string {
  const parent = element.parentElement;
  return parent
    ? `${pathOf(parent)}>:nth-child(${Array.prototype.indexOf.call(parent.children, element) + 1})`
    : ':root';
}
