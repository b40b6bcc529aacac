import type { Tag } from './tree';

const MENU_TAG = /^(nav|aside|footer|header)$/;
const MENU_ROLE = /^(navigation|banner|contentinfo|menu)/;
const MENU_NAME = /(^|\s)(menu|nav|navbar|navigation|sidebar|header|footer|banner|breadcrumbs?)(\s|$)/i;
const HOLDERS = new Set(['div', 'ul', 'table', 'td', 'section']);
const CONTROLS = new Set(['select', 'button', 'label', 'textarea']);

/** What an element lies in. */
export interface Surroundings {
  inMenu: boolean;
  inArticle: boolean;
  inControl: boolean;
  inDrawing: boolean;
  /** The classes of the nearest list item. */
  itemClasses: string;
}

export const OUTERMOST: Surroundings = {
  inMenu: false,
  inArticle: false,
  inControl: false,
  inDrawing: false,
  itemClasses: '',
};

/** Those of what a tag holds. Most tags change nothing, and give `outer` itself. */
export function surroundingsIn(tag: Tag, outer: Surroundings): Surroundings {
  const { name, attributes } = tag;
  // A menu that was never closed ends where the content begins.
  if (name === 'main') return { ...outer, inMenu: false, inArticle: true };
  if (name === 'article') return { ...outer, inArticle: true };
  if (name === 'svg') return { ...outer, inDrawing: true };
  if (name === 'li') return { ...outer, itemClasses: attributes.class ?? '' };
  if (CONTROLS.has(name)) return { ...outer, inControl: true };
  return !outer.inMenu && isMenu(tag, outer) ? { ...outer, inMenu: true } : outer;
}

function isMenu(
  { name, attributes: { id = '', role, class: classes = '' } }: Tag,
  { inArticle }: Surroundings,
): boolean {
  if (role !== undefined && MENU_ROLE.test(role)) return true;
  if (!HOLDERS.has(name)) return MENU_TAG.test(name) && (!inArticle || name === 'nav');
  const words = `${id} ${classes}`;
  return MENU_NAME.test(words) && !/(^|\s)(content|main)(\s|$)/.test(`${words} ${role}`);
}
