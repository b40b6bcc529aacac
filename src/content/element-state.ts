// What an element shows beyond what its attributes say. Frames have their own classes, so elements are told by name.
import { FOLDED_PART, SHOWN_MARK, UNDEFINED_MARK } from '../core/page/marks';
import { isPlaceholder, shownBy } from '../core/page/pictures';
import { httpUrl } from '../core/url/address';
import { isSecret } from './secret-fields';

export type Written = Map<string, string | undefined>;

export const addStyle = (attributes: Written, style: string): void =>
  void attributes.set('style', `${attributes.get('style') ?? ''};${style}`);

export function noteState(element: Element, attributes: Written): void {
  const flag = (name: string, isOn: boolean): unknown => attributes.set(name, isOn ? '' : undefined);
  if (element.localName.includes('-')) flag(UNDEFINED_MARK, !element.matches(':defined'));
  if ((element.localName === 'dialog' || attributes.has('popover')) && element.matches(':modal, :popover-open'))
    notePlace(element, attributes);
  if (isFold(element)) attributes.set('part', `${attributes.get('part') ?? ''} ${FOLDED_PART}`);
  switch (element.localName) {
    case 'input': {
      const { value, checked } = element as HTMLInputElement;
      flag('checked', checked);
      attributes.set('value', isSecret(element as HTMLInputElement) ? undefined : value);
      return;
    }
    case 'option':
      return void flag('selected', (element as HTMLOptionElement).selected);
    case 'img':
      return notePicture(element as HTMLImageElement, attributes);
    case 'canvas': {
      const pixels = pixelsOf(element as HTMLCanvasElement);
      if (pixels) addStyle(attributes, `background-image:url(${pixels});background-size:100% 100%`);
    }
  }
}

function isFold(element: Element): boolean {
  if (element.getRootNode().nodeType === Node.DOCUMENT_NODE) return false;
  const slots = element.localName === 'slot' ? [element as HTMLSlotElement] : [...element.querySelectorAll('slot')];
  if (!slots.some((slot) => slot.assignedNodes().some(({ textContent }) => (textContent?.trim().length ?? 0) >= 20)))
    return false;
  const { display, height, position } = getComputedStyle(element);
  const isOverlay =
    /fixed|absolute/.test(position) ||
    element.matches('[role=dialog], [role=tooltip], :has([role=dialog], [role=tooltip])');
  return !isOverlay && (display === 'none' || height === '0px' || element.matches('details:not([open])'));
}

/** Only a script can lift an element above the page, where it has a backdrop. */
function notePlace(element: Element, attributes: Written): void {
  const { left, top, width, height } = element.getBoundingClientRect();
  const { display, boxShadow, opacity } = getComputedStyle(element);
  const shadows = [boxShadow, `0 0 0 100vmax ${getComputedStyle(element, '::backdrop').backgroundColor}`].filter(
    (one) => one !== 'none',
  );
  // From the middle, as the copy's window will have another size.
  const { clientWidth, clientHeight } = element.ownerDocument.documentElement;
  const [x, y] = [left - clientWidth / 2, top - Math.min(clientHeight, innerHeight) / 2];
  const place = `inset:max(0px,50% + ${y}px) auto auto max(0px,50% + ${x}px);width:${width}px;height:${height}px`;
  addStyle(
    attributes,
    `position:fixed;${place};box-sizing:border-box;max-height:100%;overflow:auto;margin:0;transform:none;translate:none;opacity:${opacity};z-index:2147483646;box-shadow:${shadows.join()}`,
  );
  // A dialog goes by its `open`, so that its own button can still close it.
  if (element.localName !== 'dialog') addStyle(attributes, `display:${display}`);
}

function notePicture(image: HTMLImageElement, attributes: Written): void {
  const { currentSrc, naturalWidth, naturalHeight } = image;
  if (currentSrc.startsWith('blob:') && naturalWidth > 0) {
    const canvas = Object.assign(document.createElement('canvas'), { width: naturalWidth, height: naturalHeight });
    canvas.getContext('2d')?.drawImage(image, 0, 0);
    attributes.set(SHOWN_MARK, pixelsOf(canvas));
  } else if (currentSrc.startsWith('http') && !standsIn(image, attributes)) {
    attributes.set(SHOWN_MARK, currentSrc);
    // Its size came from a descriptor, which a copy does not have.
    if (currentSrc !== image.src && !attributes.has('width') && !attributes.has('height'))
      attributes.set('width', String(naturalWidth));
  }
}

/** Whether it still shows a stand-in, and its script would bring the real picture once it came into view. */
function standsIn(image: HTMLImageElement, attributes: Written): boolean {
  const real = httpUrl(shownBy(Object.fromEntries(attributes)).address ?? '', image.baseURI)?.href;
  if (!real || real === image.currentSrc) return false;
  if (image.naturalWidth <= 1 || isPlaceholder(image.currentSrc)) return true;
  const isLazy = [...attributes.keys()].some((name) => name.startsWith('data-')) && image.currentSrc === image.src;
  const { top, height } = image.getBoundingClientRect();
  return isLazy && (top > innerHeight || height === 0) && performance.getEntriesByName(real).length === 0;
}

/** A canvas that holds another site's picture cannot be read. */
function pixelsOf(canvas: HTMLCanvasElement): string | undefined {
  try {
    return canvas.toDataURL();
  } catch {
    return undefined;
  }
}
