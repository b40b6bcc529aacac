// What of a page cannot be seen, and the declarations that would show it.
import { FOLDED_PART } from '../core/page/marks';
import { styleOf, type Holder } from './content';

export interface Hidden extends Holder {
  /** `blank`: it takes up its room in the flow of the page, and nothing is drawn there. */
  how: 'blank' | 'gone';
  isFixed: boolean;
}

const CURRENT = '.active, .current, .selected, .is-active, .open';
const CLIPPED_AWAY = /^(inset\(.{0,30}\b(50|100)%|circle\(0(px|%))/;

/** A sheet has turned it away or pushed it aside, and names that as what is to change. A carousel's track is moved inside its frame. */
function isToSlideIn(element: Element, style: CSSStyleDeclaration): boolean {
  if (!style.transitionProperty.includes('transform') || (element as HTMLElement).style.transform) return false;
  const { m11, m22, m41, m42 } = new DOMMatrix(style.transform);
  const isAside = Math.min(m11, m22) <= 0 || Math.hypot(m41, m42) >= 50;
  return isAside && styleOf(element.parentElement ?? element).overflowX === 'visible';
}

function howHidden(element: Element, style: CSSStyleDeclaration): Hidden['how'] | undefined {
  const { display, position } = style;
  if (display === 'none' || style.contentVisibility === 'hidden') return 'gone';
  const unseen = position === 'absolute' || position === 'fixed' ? 'gone' : 'blank';
  if (style.visibility !== 'visible' || Number(style.opacity) < 0.1) return unseen;
  if (display === 'inline' || display === 'contents') return undefined;
  if (CLIPPED_AWAY.test(style.clipPath) || /opacity\(0\)/.test(style.filter)) return unseen;
  const isMoved = style.transform !== 'none' || style.scale !== 'none' || style.translate !== 'none';
  const isClipped = style.overflowY !== 'visible' && element.parentElement !== null;
  if (isMoved && unseen === 'blank' && isToSlideIn(element, style)) return 'blank';
  if (!isMoved && !isClipped && position === 'static') return undefined;
  const { width, height, right, bottom } = element.getBoundingClientRect();
  if (isMoved && width * height === 0 && element.clientHeight > 0) return unseen;
  return (isClipped && (height < 2 || width < 2)) || (width > 0 && (right <= 0 || bottom < 0)) ? 'gone' : undefined;
}

/** The outermost holders that cannot be seen. */
export function hiddenIn(holder: Holder): Hidden[] {
  const style = styleOf(holder.element);
  const how = howHidden(holder.element, style);
  return how ? [{ ...holder, how, isFixed: style.position === 'fixed' }] : holder.children.flatMap(hiddenIn);
}

/** What it would be without the one class or attribute that hides it, so that a grid stays a grid. */
function ownDisplay(element: Element): string {
  const displayWithout = (name: string, value: string): string => {
    const was = element.getAttribute(name) ?? '';
    if (value) element.setAttribute(name, value);
    else element.removeAttribute(name);
    const { display } = styleOf(element);
    element.setAttribute(name, was);
    return display;
  };
  const classes = [...element.classList].slice(0, 8);
  const tries = [
    ...element
      .getAttributeNames()
      .filter((name) => name !== 'class')
      .slice(0, 8)
      .map((name) => [name, ''] as const),
    ...classes.map((one) => ['class', classes.filter((other) => other !== one).join(' ')] as const),
  ];
  for (const [name, value] of tries) {
    const display = displayWithout(name, value);
    if (display !== 'none') return display;
  }
  return /^(span|a|img|t[rdh]|tbody|table|li)$/.test(element.localName) ? 'revert' : 'block';
}

export function showing({ element, how }: Hidden): string[] {
  const style = styleOf(element);
  const drawn = [
    'opacity:1',
    'visibility:visible',
    'transform:none',
    'scale:none',
    'translate:none',
    'filter:none',
    'clip-path:none',
  ];
  if (how === 'blank') return drawn;
  const placed = style.position === 'fixed' || style.position === 'absolute' ? ['position:relative', 'inset:auto'] : [];
  const display = style.display === 'none' ? [`display:${ownDisplay(element)}`] : [];
  return [...drawn, ...placed, ...display, 'content-visibility:visible', 'height:auto', 'max-height:none', 'clip:auto'];
}

/** Whether a blank is something that was to fade in. Else it waits for the pointer, or is a slide behind another. */
export function isToFadeIn({ element, all, how }: Hidden): boolean {
  if (how !== 'blank' || element.closest('nav, [role^=menu], [role=tooltip]')) return false;
  const isWeighty = all >= 20 || styleOf(element).transform !== 'none' || element.matches('h1, h2, h3, h4, p, li');
  const box = element.getBoundingClientRect();
  const liesOnIt = (other: Element | null): boolean => {
    const { x, y, height } = other?.getBoundingClientRect() ?? { x: 0, y: 0, height: 0 };
    return height > 0 && Math.abs(x - box.x) < 2 && Math.abs(y - box.y) < 2;
  };
  const others = [element.previousElementSibling, element.nextElementSibling];
  return isWeighty && !others.some((other) => other?.localName === element.localName && liesOnIt(other));
}

/** Whether a script would show it at a click: a tab, a fold of an accordion, or a slide. `targets` are the ids that controls name. */
export function isPanel({ element, main, isFixed }: Hidden, targets: ReadonlySet<string>): boolean {
  if (main < 20 || isFixed || element.matches('html, body, main')) return false;
  if (element.matches('[role=tabpanel]') || targets.has(element.id)) return true;
  const before = element.previousElementSibling;
  const isControl = before?.matches(
    'button, dt, label, [role=button], [aria-expanded], :is(h2, h3, h4, h5, h6):has(button, a)',
  );
  const isTwin = (other: Element | null | undefined): boolean =>
    other?.localName === element.localName &&
    (other.classList.contains(element.classList[0] ?? '') || other.matches(CURRENT));
  return (
    isControl === true ||
    [before, element.nextElementSibling, before && element.parentElement?.firstElementChild].some(isTwin) ||
    (before !== null && styleOf(before).cursor === 'pointer')
  );
}

/** Components that keep some of their text folded away inside their shadow roots. */
export function foldedIn({ element, main, children }: Holder): Element[] {
  const isFolded = main >= 20 && element.shadowRoot?.querySelector(`[part~=${FOLDED_PART}]`);
  return [...(isFolded ? [element] : []), ...children.flatMap(foldedIn)];
}

export function targetsIn(page: Document): Set<string> {
  const names = ['aria-controls', 'data-target', 'data-bs-target', 'data-tab', 'href'];
  const controls = page.querySelectorAll('[aria-controls], [data-target], [data-bs-target], [data-tab], [href^="#"]');
  const ids = [...controls].flatMap((control) =>
    names.flatMap((name) => control.getAttribute(name)?.replace('#', '').split(' ') ?? []),
  );
  return new Set(ids.filter(Boolean));
}
