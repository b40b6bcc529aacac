import { httpUrl } from '../url/address';
import { TagReader } from './tag-reader';
import type { Attributes } from './tree';

/** How far up an end tag's element is looked for. Without a bound, deep nesting would cost quadratic time. */
const LOOSE_LEVELS = 50;

export interface XmlElement {
  /** In lower case, without its prefix. */
  name: string;
  prefix: string;
  parent: XmlElement | undefined;
  attributes: Attributes;
  text: string;
  /** What its relative addresses start from. */
  base: string | undefined;
  offset: number;
}

/** Calls back with each outermost element that has one of these names, and all the elements inside it. */
export function readXmlItems(
  xml: string,
  names: RegExp,
  found: (item: XmlElement, inside: XmlElement[]) => void,
): void {
  let current: XmlElement | undefined;
  let item: XmlElement | undefined;
  let inside: XmlElement[] = [];
  const split = (tag: string): [prefix: string, name: string] => [
    tag.slice(0, Math.max(0, tag.indexOf(':'))),
    tag.slice(tag.indexOf(':') + 1),
  ];

  function leave(element: XmlElement): void {
    current = element.parent;
    element.text = element.text.trim();
    // RSS has no base, so its relative addresses are taken from the channel's own link.
    if (current?.name === 'channel' && element.name === 'link') current.base ??= httpUrl(element.text)?.href;
    if (element !== item) return;
    found(element, inside);
    [item, inside] = [undefined, []];
  }

  const listener = {
    open(tag: string, attributes: Attributes, offset: number): void {
      const [prefix, name] = split(tag);
      const stated = attributes['xml:base'];
      const base = (stated && httpUrl(stated, current?.base)?.href) || current?.base;
      current = { name, prefix, parent: current, attributes, text: '', base, offset };
      if (item) inside.push(current);
      else if (names.test(name)) item = current;
    },
    text(text: string): void {
      if (current) current.text += text;
    },
    close(tag: string): void {
      // Loose HTML in an item leaves elements open, which the end of one around them closes.
      let closed = current;
      for (let up = 0; up < LOOSE_LEVELS && closed?.name !== split(tag)[1]; up++) closed = closed?.parent;
      const match = [closed, item].find((one) => one?.name === split(tag)[1]);
      if (match) leave(match);
    },
  };
  new TagReader(listener, true).write(xml).end();
  if (item) leave(item);
}
