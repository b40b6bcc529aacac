import browser from 'webextension-polyfill';
import { ask } from '../platform/messages/ask';
import { archive } from './archive';
import { addToOverlay, showBanner, style } from './overlay';
import { elementsIn, sightingOfLink } from './sightings';

/** A click wobbles by less than this. */
const DRAG_PX = 6;

const isLink = (target: EventTarget): target is Element =>
  target instanceof Element && target.matches('a[href], area[href]');

/** While it is on, a click archives a link, a dragged box takes every link in it, and Esc leaves. */
export class ClickMode {
  #listening: AbortController | undefined;
  #banner: HTMLElement | undefined;
  /** In page coordinates, so that the box may grow by scrolling. */
  #drag: { x: number; y: number; box?: HTMLElement } | undefined;
  #justDragged = false;

  get isOn(): boolean {
    return this.#listening !== undefined;
  }

  turn(on: boolean): void {
    if (on === this.isOn) return;
    this.#listening?.abort();
    this.#banner?.remove();
    this.#drag?.box?.remove();
    this.#drag = undefined;
    this.#listening = on ? new AbortController() : undefined;
    if (!on) return;
    if (window === top) this.#banner = showBanner(browser.i18n.getMessage('clickModeBanner'));
    // A frame's load event does not reach the window.
    const loaded = ({ target }: Event): void => {
      if (target instanceof Element && target.matches('iframe, frame')) void ask('frameLoaded', undefined);
    };
    document.addEventListener('load', loaded, { capture: true, signal: this.#listening?.signal });
    this.#listen('mousedown', (event) => this.#pressed(event));
    this.#listen('mousemove', (event) => this.#moved(event));
    this.#listen('mouseup', () => this.#released());
    this.#listen('click', (event) => this.#clicked(event));
    this.#listen('keydown', ({ key }) => void (key === 'Escape' ? ask('leaveClickMode', undefined) : undefined));
  }

  /** Events that the page makes up are never heard. */
  #listen<Name extends keyof WindowEventMap>(name: Name, handle: (event: WindowEventMap[Name]) => void): void {
    const listener = (event: WindowEventMap[Name]): void => {
      if (event.isTrusted) handle(event);
    };
    addEventListener(name, listener, { capture: true, signal: this.#listening?.signal });
  }

  #pressed(event: MouseEvent): void {
    this.#justDragged = false;
    if (event.button !== 0 || (event.target instanceof Element && event.target.closest('input, textarea, select')))
      return;
    // That stops the browser from selecting text or dragging the link, but also from focusing the frame.
    event.preventDefault();
    window.focus();
    this.#drag = { x: event.pageX, y: event.pageY };
  }

  #moved({ pageX, pageY, buttons }: MouseEvent): void {
    const drag = this.#drag;
    if (!drag || buttons !== 1 || (!drag.box && Math.hypot(pageX - drag.x, pageY - drag.y) < DRAG_PX)) return;
    drag.box ??= addToOverlay({ outline: '2px dashed #27684a', background: '#27684a22' });
    const place = {
      left: Math.min(pageX, drag.x) - scrollX,
      top: Math.min(pageY, drag.y) - scrollY,
      width: Math.abs(pageX - drag.x),
      height: Math.abs(pageY - drag.y),
    };
    style(drag.box, Object.fromEntries(Object.entries(place).map(([name, px]) => [name, `${px}px`])));
  }

  #released(): void {
    const box = this.#drag?.box;
    this.#drag = undefined;
    if (!box) return;
    this.#justDragged = true;
    const area = box.getBoundingClientRect();
    box.remove();
    const isInside = (link: Element): boolean =>
      link.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
      [...link.getClientRects()].some((line) => allOverlap([line, area]) && allOverlap([line, area, ...clipsOf(link)]));
    void archive(elementsIn(document).filter(isLink).filter(isInside).flatMap(sightingOfLink), false);
  }

  #clicked(event: MouseEvent): void {
    const seen = event.composedPath().filter(isLink).flatMap(sightingOfLink).slice(0, 1);
    if (seen.length === 0 && !this.#justDragged) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!this.#justDragged && event.detail < 2) void archive(seen, true);
    this.#justDragged = false;
  }
}

function allOverlap(boxes: DOMRect[]): boolean {
  const most = (side: 'left' | 'top'): number => Math.max(...boxes.map((box) => box[side]));
  const least = (side: 'right' | 'bottom'): number => Math.min(...boxes.map((box) => box[side]));
  return most('left') < least('right') && most('top') < least('bottom');
}

/** The scrolling boxes that an element lies in, and which hide it once it has left them. */
function clipsOf(element: Element): DOMRect[] {
  const root = element.getRootNode();
  const parent = element.parentElement ?? (root instanceof ShadowRoot ? root.host : undefined);
  if (!parent || parent === document.body || getComputedStyle(element).position === 'fixed') return [];
  return [
    ...(getComputedStyle(parent).overflow === 'visible' ? [] : [parent.getBoundingClientRect()]),
    ...clipsOf(parent),
  ];
}
