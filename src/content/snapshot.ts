// The page as it is drawn now, as HTML that needs no script to look the same.
import { escaped } from '../core/copy/fragments';
import { VOID } from '../core/page/tree';
import { withoutPasswords } from '../core/url/address';
import { addStyle, noteState, type Written } from './element-state';
import { adoptedBy, isScripted, rulesOf } from './live-sheets';
import { closesOpen, isMisplaced, openInside, type Open } from './nesting';
import { isSecret } from './secret-fields';

/** An empty element takes the place of each, as selectors count siblings. */
const LEFT_OUT = /^(script|noscript|template|base)$/;
const STYLING = 'head, style, link[rel~=stylesheet]';
const LIKE_A_TABLE = [
  'display',
  'padding',
  'border',
  'border-collapse',
  'border-spacing',
  'vertical-align',
  'text-align',
  'font-weight',
  'background-color',
];

/** With `ranges`, only what lies in them, with the elements around it and all styles. `more` is one more sheet. */
export function snapshot(page: Document = document, ranges?: Range[], more = ''): string {
  const { doctype, baseURI, documentElement } = page;
  const start = doctype ? new XMLSerializer().serializeToString(doctype) : '';
  // Its links would inherit a password from its base.
  const base = `<base href="${escaped(withoutPasswords(baseURI))}">`;
  return `${start}${base}${more && style(more)}${written(documentElement, [], ranges)}${adopted(page)}`;
}

function written(node: Node, open: Open, ranges?: Range[]): string {
  if (node.nodeType === Node.TEXT_NODE) return escaped(ranges ? selectedOf(node, ranges) : (node.nodeValue ?? ''));
  if (node.nodeType !== Node.ELEMENT_NODE) return '';
  const element = node as Element;
  if (ranges && element.matches(STYLING)) return written(element, open);
  if (ranges && !ranges.some((range) => range.intersectsNode(element)))
    return Array.from(element.querySelectorAll(STYLING), (one) => written(one, [])).join('');
  // What the page says of itself is for Mosey's resolvers. It does not reach the copy.
  if (element.matches('script[type*="ld+json"]'))
    return `<script type="application/ld+json">${element.textContent.replaceAll('<', '\\u003c')}</script>`;
  if (LEFT_OUT.test(element.localName)) return '<template></template>';
  if (isUnshownSource(element)) return '';
  const closes = closesOpen(element.localName, open);
  const html = writtenElement(element, closes ? [] : open, ranges);
  return closes ? `<applet>${html}</applet>` : html;
}

function writtenElement(element: Element, open: Open, ranges?: Range[]): string {
  const name = isMisplaced(element) ? 'div' : element.localName;
  const attributes: Written = new Map(Array.from(element.attributes, (one) => [one.name, one.value]));
  noteState(element, attributes);
  if (name !== element.localName)
    addStyle(
      attributes,
      LIKE_A_TABLE.map((one) => `${one}:${getComputedStyle(element).getPropertyValue(one)}`).join(';'),
    );
  // Another origin's frame is fetched as it is served.
  const inner = name === 'iframe' ? (element as HTMLIFrameElement).contentDocument : undefined;
  if (inner?.documentElement) attributes.set('srcdoc', snapshot(inner));
  const start = `<${name}${[...attributes].map(([key, value]) => (value === undefined ? '' : ` ${key}="${escaped(value)}"`)).join('')}>`;
  const sheet = (element as HTMLStyleElement).sheet;
  // Scripts fill sheets through the object model, and link to ones that only this tab can read.
  if (name === 'link' && sheet?.href?.startsWith('blob:')) return style(rulesOf(sheet, element.getRootNode()));
  if (VOID.has(name)) return start;
  if (name === 'style')
    return sheet?.disabled
      ? ''
      : style(sheet && isScripted(element, sheet) ? rulesOf(sheet, element.getRootNode()) : element.textContent, start);
  if (name === 'textarea') return `${start}\n${escaped(typedIn(element as HTMLTextAreaElement))}</textarea>`;
  return `${start}${name === 'pre' ? '\n' : ''}${shadowOf(element)}${childrenOf(element, openInside(name, open), ranges)}</${name}>`;
}

function selectedOf(text: Node, ranges: Range[]): string {
  const pieceIn = ({ startContainer, startOffset, endContainer, endOffset }: Range): string =>
    text.nodeValue?.slice(startContainer === text ? startOffset : 0, endContainer === text ? endOffset : undefined) ??
    '';
  return ranges
    .filter((range) => range.intersectsNode(text))
    .map(pieceIn)
    .join(' ');
}

const typedIn = (field: HTMLTextAreaElement): string => (isSecret(field) ? '' : field.value);
const childrenOf = (parent: Node, open: Open = [], ranges?: Range[]): string =>
  Array.from(parent.childNodes, (child) => written(child, open, ranges)).join('');
const style = (css: string, start = '<style>'): string => `${start}${css.replace(/<\/style/gi, '\\3c /style')}</style>`;
/** The picture that was chosen is written into the `img`. */
const isUnshownSource = ({ localName, parentElement }: Element): boolean =>
  localName === 'source' &&
  parentElement?.localName === 'picture' &&
  Boolean(parentElement.querySelector('img')?.currentSrc);

const adopted = (root: Document | ShadowRoot): string =>
  adoptedBy(root)
    .map((css) => style(css))
    .join('');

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
