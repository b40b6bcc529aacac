// The page as it is drawn now, as HTML that needs no script to look the same.
import { escaped } from '../core/copy/fragments';
import { VOID } from '../core/page/tree';
import { withoutPasswords } from '../core/url/address';
import { isSecret } from './secret-fields';

const LEFT_OUT = /^(script|noscript|template|base)$/;

type Attributes = Map<string, string | undefined>;

export function snapshot(page: Document = document): string {
  const { doctype, baseURI, documentElement } = page;
  const start = doctype ? new XMLSerializer().serializeToString(doctype) : '';
  // Its links would inherit a password from its base.
  return `${start}<base href="${escaped(withoutPasswords(baseURI))}">${written(documentElement)}${adopted(page)}`;
}

function written(node: Node): string {
  if (node.nodeType === Node.TEXT_NODE) return escaped(node.nodeValue ?? '');
  if (node.nodeType !== Node.ELEMENT_NODE) return '';
  const element = node as Element;
  const name = element.localName;
  if (LEFT_OUT.test(name) || isUnshownSource(element)) return '';
  const attributes: Attributes = new Map(Array.from(element.attributes, (one) => [one.name, one.value]));
  noteState(element, attributes);
  const start = `<${name}${[...attributes].map(([key, value]) => (value === undefined ? '' : ` ${key}="${escaped(value)}"`)).join('')}>`;
  const sheet = (element as HTMLStyleElement).sheet;
  // Scripts fill sheets through the object model, and link to ones that only this tab can read.
  if (name === 'link' && sheet?.href?.startsWith('blob:')) return style(rulesOf(sheet));
  if (VOID.has(name)) return start;
  if (name === 'style')
    return sheet?.disabled
      ? ''
      : style(sheet && isScripted(element, sheet) ? rulesOf(sheet) : element.textContent, start);
  if (name === 'textarea') return `${start}\n${escaped(typedIn(element as HTMLTextAreaElement))}</textarea>`;
  return `${start}${name === 'pre' ? '\n' : ''}${shadowOf(element)}${childrenOf(element)}</${name}>`;
}

const typedIn = (field: HTMLTextAreaElement): string => (isSecret(field) ? '' : field.value);
const childrenOf = (parent: Node): string => Array.from(parent.childNodes, written).join('');
const style = (css: string, start = '<style>'): string => `${start}${css.replace(/<\/style/gi, '\\3c /style')}</style>`;
const rulesOf = (sheet: CSSStyleSheet): string => Array.from(sheet.cssRules, ({ cssText }) => cssText).join('\n');
/** The picture that was chosen is written into the `img`. */
const isUnshownSource = ({ localName, parentElement }: Element): boolean =>
  localName === 'source' &&
  parentElement?.localName === 'picture' &&
  Boolean(parentElement.querySelector('img')?.currentSrc);

/** The text is kept where it can be, as the object model loses shorthands that use variables. */
function isScripted({ textContent }: Element, sheet: CSSStyleSheet): boolean {
  const parsed = new CSSStyleSheet();
  parsed.replaceSync(textContent);
  return (
    parsed.cssRules.length !== Array.from(sheet.cssRules).filter(({ cssText }) => !cssText.startsWith('@import')).length
  );
}

function adopted(root: Document | ShadowRoot): string {
  // Firefox shows these only through the page's own view of the object.
  const { adoptedStyleSheets } = (root as { wrappedJSObject?: typeof root }).wrappedJSObject ?? root;
  return Array.from(adoptedStyleSheets, (sheet) => style(rulesOf(sheet))).join('');
}

function shadowOf(element: Element): string {
  const root = element.shadowRoot ?? closedRootOf(element);
  return root ? `<template shadowrootmode="open">${childrenOf(root)}${adopted(root)}</template>` : '';
}

const closedRootOf = (
  element: Element & { openOrClosedShadowRoot?: ShadowRoot | null },
): ShadowRoot | null | undefined =>
  element.openOrClosedShadowRoot ??
  (element.namespaceURI?.endsWith('xhtml')
    ? globalThis.chrome.dom?.openOrClosedShadowRoot(element as HTMLElement)
    : undefined);

/** What an element shows beyond what its attributes say. Frames have their own classes, so elements are told by name. */
function noteState(element: Element, attributes: Attributes): void {
  const flag = (name: string, isOn: boolean): unknown => attributes.set(name, isOn ? '' : undefined);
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
      if (pixels)
        attributes.set(
          'style',
          `${attributes.get('style') ?? ''};background-image:url(${pixels});background-size:100% 100%`,
        );
      return;
    }
    case 'iframe': {
      // Another origin's frame is fetched as it is served.
      const inner = (element as HTMLIFrameElement).contentDocument;
      if (inner?.documentElement) attributes.set('srcdoc', snapshot(inner));
    }
  }
}

function notePicture(image: HTMLImageElement, attributes: Attributes): void {
  const { currentSrc, naturalWidth, naturalHeight } = image;
  if (currentSrc.startsWith('blob:') && naturalWidth > 0) {
    const canvas = Object.assign(document.createElement('canvas'), { width: naturalWidth, height: naturalHeight });
    canvas.getContext('2d')?.drawImage(image, 0, 0);
    attributes.set('src', pixelsOf(canvas)).delete('srcset');
  } else if (currentSrc.startsWith('http') && currentSrc !== image.src) {
    // Its size came from a descriptor, which is gone now.
    attributes.set('src', currentSrc).delete('srcset');
    if (!attributes.has('width') && !attributes.has('height')) attributes.set('width', String(naturalWidth));
  }
}

/** A canvas that holds another site's picture cannot be read. */
function pixelsOf(canvas: HTMLCanvasElement): string | undefined {
  try {
    return canvas.toDataURL();
  } catch {
    return undefined;
  }
}
