// A page's tree as a browser that runs scripts has it, as far as that is known without running them.
import type { Page } from '../page/page';
import type { Tag, Visitor } from '../page/tree';

/** A page that says less than this may have its content in a `noscript`, which then says more. */
const LETTERS = { slight: 200, content: 300 };

interface Node {
  tag: Tag;
  children: (Node | string)[];
}

const lettersIn = (node: Node | string): number =>
  typeof node === 'string'
    ? node.trim().length
    : node.tag.name === 'style'
      ? 0
      : node.children.reduce((sum, one) => sum + lettersIn(one), 0);

function replay(node: Node | string, visitor: Visitor): void {
  if (typeof node === 'string') return visitor.text(node);
  if (!visitor.enter(node.tag)) return;
  for (const child of node.children) replay(child, visitor);
  visitor.leave(node.tag);
}

/** The first thing that most pages' scripts do. An inline style that is important could not be overruled. */
function started(tag: Tag): Tag {
  const { class: classes, style } = tag.attributes;
  const attributes = {
    ...tag.attributes,
    ...(classes && { class: classes.replace(/(?<=^|\s|client-)no-?js(?=\s|$)/g, 'js') }),
    ...(style && { style: style.replace(/! ?important/gi, '') }),
  };
  return { ...tag, attributes };
}

const MOST_DEPTH = 200;

/** A `noscript` keeps the pictures and styles that stand in for a script's, and loses its pleas and apologies. */
export function walkWithScripts({ tree, hasScripts, prose }: Page, visitor: Visitor): void {
  const open: Node[] = [];
  const leaveNoscript = (node: Node): void => {
    const letters = lettersIn(node);
    if (prose < LETTERS.slight && letters >= LETTERS.content) for (const child of node.children) replay(child, visitor);
    else replay(letters === 0 ? node : { ...node, children: [] }, visitor);
  };
  tree.walk({
    enter(tag) {
      if (open.length === 0 && tag.name !== 'noscript')
        return visitor.enter(hasScripts && (tag.name === 'html' || tag.name === 'body') ? started(tag) : tag);
      if (open.length >= MOST_DEPTH) return false;
      const node = { tag, children: [] };
      open.at(-1)?.children.push(node);
      open.push(node);
      return true;
    },
    text(text) {
      if (open.length > 0) open.at(-1)?.children.push(text);
      else visitor.text(text);
    },
    leave(tag) {
      const node = open.pop();
      if (!node) visitor.leave(tag);
      else if (open.length === 0) leaveNoscript(node);
    },
  });
}
