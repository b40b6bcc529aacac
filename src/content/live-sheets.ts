// Sheets that scripts have made or changed, as text.

/** The object model cannot write a shorthand with a variable in it once a later declaration has changed a part of it. */
function textOf(rule: CSSRule, root: ParentNode): string {
  const { cssText, selectorText = '' } = rule as CSSRule & { selectorText?: string };
  if (!cssText.includes(': ;') || !selectorText || selectorText.includes('::')) return cssText;
  const element = selectorText === ':host' ? (root as ShadowRoot).host : root.querySelector(selectorText);
  if (!element) return cssText;
  const filled = (declaration: string): string =>
    declaration.endsWith(': ')
      ? declaration +
        getComputedStyle(element).getPropertyValue(
          declaration.slice(declaration.lastIndexOf(' ', declaration.length - 2) + 1, -2),
        )
      : declaration;
  return cssText.split(';').map(filled).join(';');
}

export const rulesOf = (sheet: CSSStyleSheet, root: Node): string =>
  Array.from(sheet.cssRules, (rule) => textOf(rule, root as ParentNode)).join('\n');

/** The text is kept where it can be, as the object model knows only what this browser does. */
export function isScripted({ textContent }: Element, sheet: CSSStyleSheet): boolean {
  const parsed = new CSSStyleSheet();
  parsed.replaceSync(textContent);
  return (
    parsed.cssRules.length !== Array.from(sheet.cssRules).filter(({ cssText }) => !cssText.startsWith('@import')).length
  );
}

export function adoptedBy(root: Document | ShadowRoot): string[] {
  // Firefox shows these only through the page's own view of the object.
  const { adoptedStyleSheets } = (root as { wrappedJSObject?: typeof root }).wrappedJSObject ?? root;
  return Array.from(adoptedStyleSheets, (sheet) => rulesOf(sheet, root));
}
