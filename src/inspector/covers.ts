// What lies over a page's content and stays there: a splash screen, a consent box, a dialog and its backdrop.
import { holderOf, styleOf } from './content';

// Frames are canvases here.
const STEPS = [0.03, 0.15, 0.5, 0.85, 0.97];
const CLOSER = 'button, [role=button], input, canvas, a[href^="#"], a:not([href])';

function isPainted(element: Element): boolean {
  const { backgroundColor, backgroundImage, backdropFilter } = styleOf(element);
  return (
    element.localName === 'canvas' ||
    !backgroundColor.endsWith(', 0)') ||
    backgroundImage !== 'none' ||
    backdropFilter !== 'none'
  );
}

/** The outermost element around it that does not scroll with the page. An empty sheet that was put over the page does. */
function layerOf(element: Element | null, known: Map<Element, Element | undefined>): Element | undefined {
  if (!element || /^(html|body)$/.test(element.localName)) return undefined;
  if (known.has(element)) return known.get(element);
  const style = styleOf(element);
  const isSheet =
    element.parentElement?.localName === 'body' &&
    style.position === 'absolute' &&
    style.backgroundColor.startsWith('rgb(');
  const layer = layerOf(element.parentElement, known) ?? (isSheet || style.position === 'fixed' ? element : undefined);
  known.set(element, layer);
  return layer;
}

/** A box that asks something, unlike a site's own bar or sidebar. */
function isPrompt(layer: Element, { innerWidth, innerHeight }: Window): boolean {
  if (layer.matches('dialog, [role$=dialog], :has(dialog, [role$=dialog])')) return true;
  const { width, height, top } = layer.getBoundingClientRect();
  const isSidebar = height > 0.8 * innerHeight && width < 0.6 * innerWidth;
  if (isSidebar || styleOf(layer).position !== 'fixed' || layer.matches('nav, header, :has(nav, header, h1)'))
    return false;
  const links = [...layer.querySelectorAll('a')];
  const words = (holderOf(layer)?.all ?? 0) - links.reduce((sum, link) => sum + (holderOf(link)?.all ?? 0), 0);
  return (
    words >= (top <= 0 ? 80 : 40) &&
    links.length <= 8 &&
    (layer.matches('canvas') || layer.querySelector(CLOSER) !== null)
  );
}

/** `main` is how much the whole page has to read. */
export function coversOf(page: Document, main: number): Element[] {
  const view = page.defaultView ?? window;
  const [points, known] = [new Map<Element, number>(), new Map<Element, Element | undefined>()];
  for (const [x = 0, y = 0] of STEPS.flatMap((across) => STEPS.map((down) => [across, down]))) {
    const at = [x * view.innerWidth, y * view.innerHeight] as const;
    if (!layerOf(page.elementFromPoint(...at), known)) continue;
    const stack = page.elementsFromPoint(...at).filter((one) => !one.matches('html, body'));
    const layers = stack.map((one) => layerOf(one, known));
    // What lies behind the page is its background.
    const above = stack.slice(0, layers.includes(undefined) ? layers.indexOf(undefined) : undefined);
    for (const layer of new Set(layers.filter((_, nth) => above[nth] && isPainted(above[nth]))))
      if (layer && Number(styleOf(layer).opacity) > 0) points.set(layer, (points.get(layer) ?? 0) + 1);
  }
  return [...points].flatMap(([layer, count]) => {
    const own = holderOf(layer)?.main ?? 0;
    const isThePage = own > main / 2 && main - own < 200;
    return !isThePage && (count >= 0.9 * STEPS.length ** 2 || isPrompt(layer, view)) ? layer : [];
  });
}

/** What a page does to its content while a cover is up. */
export function locksOf(page: Document): [Element, string[]][] {
  const locks: [Element, string[]][] = [];
  for (const element of [page.documentElement, page.body]) {
    const { overflowY, position } = styleOf(element);
    if (/hidden|clip/.test(overflowY))
      locks.push([element, [`overflow-y:${element === page.body ? 'visible' : 'auto'}`, 'overflow-x:visible']]);
    if (position === 'fixed') locks.push([element, ['position:static']]);
  }
  for (const element of page.querySelectorAll('body, body > *, body > * > *, main'))
    if (styleOf(element).filter.includes('blur')) locks.push([element, ['filter:none']]);
  return [...locks, [page.body, ['pointer-events:auto']]];
}
