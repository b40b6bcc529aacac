// Bytes to a tree, by the rules that browsers follow.
import { defaultTreeAdapter, html, parse, parseFragment, type DefaultTreeAdapterTypes as Parsed } from 'parse5';
import { decodePage } from './decode';
import { Page, type Head } from './page';
import type { Attributes, Tag, Tree, Visitor } from './tree';

/** `isCut`: these bytes are only the page's start. */
export function readPage(bytes: Uint8Array, head: Head, isCut = false): Page {
  const type = head.headers['content-type'];
  const { text, encoding } = decodePage(bytes, type);
  return new Page(parseHtml(type?.includes('xhtml') ? withEndTags(text) : text), head, { encoding, isCut });
}

export function parseHtml(text: string): Tree {
  const bases: Parsed.Element[] = [];
  const createElement: typeof defaultTreeAdapter.createElement = (name, namespace, attributes) => {
    const element = defaultTreeAdapter.createElement(name, namespace, attributes);
    if (name === 'base' && namespace === html.NS.HTML) bases.push(element);
    return element;
  };
  const document = parse(text, { treeAdapter: { ...defaultTreeAdapter, createElement } });
  const doctype = document.childNodes.find((node) => defaultTreeAdapter.isDocumentTypeNode(node));
  return {
    doctype: doctype && document.mode !== html.DOCUMENT_MODE.QUIRKS ? writtenDoctype(doctype) : '',
    base: bases.map((base) => tagOf(base).attributes.href).find((href) => href !== undefined),
    walk: walkerOf(flattened(document)),
  };
}

/** Its ids decide how tall a line with a picture in it is. */
function writtenDoctype({ publicId, systemId }: Parsed.DocumentType): string {
  const ids = [publicId, systemId].filter(Boolean).map((id) => ` "${id.replace(/["<>]/g, '')}"`);
  return `<!DOCTYPE html${publicId && ` PUBLIC${ids.join('')}`}>`;
}

function tagOf({ tagName, namespaceURI, attrs }: Parsed.Element): Tag & { end: number } {
  const attributes: Attributes = {};
  const isHtml = namespaceURI === html.NS.HTML;
  for (const { prefix, name, value } of attrs)
    attributes[isHtml ? name : (prefix ? `${prefix}:${name}` : name).toLowerCase()] = value;
  return { name: isHtml ? tagName : tagName.toLowerCase(), attributes, end: 0 };
}

function childrenOf(element: Parsed.Element | Parsed.Template): Parsed.ChildNode[] {
  const [first, second] = element.childNodes;
  // To a browser with scripts, what a `noscript` holds is text.
  if (element.tagName === 'noscript' && first && !second && defaultTreeAdapter.isTextNode(first))
    return parseFragment(first.value, { scriptingEnabled: false }).childNodes;
  return element.tagName === 'template' && 'content' in element ? element.content.childNodes : element.childNodes;
}

/** In the document's order: a text, or an element with the place of the first item after it. */
type Item = string | (Tag & { end: number });

/** A page is walked more than once, and a list is quicker to walk than a tree. It may nest deeper than calls can. */
function flattened(root: Parsed.Document): Item[] {
  const items: Item[] = [];
  const open: { tag?: Tag & { end: number }; nodes: Parsed.ChildNode[]; at: number }[] = [
    { nodes: root.childNodes, at: 0 },
  ];
  for (let level = open.at(-1); level; level = open.at(-1)) {
    const node = level.nodes[level.at++];
    if (!node) {
      open.pop();
      if (level.tag) level.tag.end = items.length;
    } else if (defaultTreeAdapter.isTextNode(node)) items.push(node.value);
    else if (defaultTreeAdapter.isElementNode(node)) {
      const tag = tagOf(node);
      items.push(tag);
      open.push({ tag, nodes: childrenOf(node), at: 0 });
    }
  }
  return items;
}

const walkerOf =
  (items: Item[]) =>
  (visitor: Visitor): void => {
    const open: (Tag & { end: number })[] = [];
    for (let at = 0, inner: (typeof open)[number] | undefined; at <= items.length;) {
      const item = items[at];
      if (inner?.end === at) {
        visitor.leave(inner);
        inner = open.pop();
      } else if (typeof item !== 'object') {
        if (item !== undefined) visitor.text(item);
        at++;
      } else if (visitor.enter(item)) {
        if (inner) open.push(inner);
        inner = item;
        at++;
      } else at = item.end;
    }
  };

/** In XHTML any element may close itself. */
const withEndTags = (xhtml: string): string =>
  xhtml.replace(/<(script|title|textarea|iframe|style|a|div|span|p|i|b)(\s[^<>]*)?\/>/gi, '<$1$2></$1>');
