// Looks at a copy as its reader will, and works out the styles that would have come from its scripts.
import type { Findings, Mend } from '../core/copy/mends';
import { FOLDED_PART } from '../core/page/marks';
import { holderOf, pathOf, type Holder } from './content';
import { coversOf, locksOf } from './covers';
import { foldedIn, hiddenIn, isPanel, isToFadeIn, showing, targetsIn, type Hidden } from './hidden';

/** What is shown may hide more inside it. */
const ROUNDS = 5;
const MOST_MENDS = 1000;
const UNFOLDED = [
  'display:block',
  'height:auto',
  'max-height:none',
  'visibility:visible',
  'content-visibility:visible',
];
const LOAD_MS = 1000;
/** A hint, which decides only whether a box starts closed in a tab's copy. */
const CONSENT = /cookie|consent|privacy|gdpr|datenschutz|zustimm|einwillig|confidentialit|privacidad|クッキー|同意/i;
const PLEA = /no-?(js|script)|js-?(off|disabled|warning|required)|enable-?j/i;

/** Firefox's frame has no policy of its own. */
const OFFLINE = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; font-src data:; style-src data: 'unsafe-inline'">`;
/** Without these, what lets the pointer through would not be found, and what is mended would take its time. */
const FOR_LOOKING =
  '<style>@layer mosey{*{pointer-events:auto!important;transition-duration:0s!important;transition-delay:0s!important}}</style>';

/** `isAsSeen`: the user had the page before them, so a dialog is one that they opened. */
export async function inspect(page: Document, [doctype, rest]: [string, Blob], isAsSeen: boolean): Promise<Findings> {
  await layOut(page, doctype + OFFLINE + FOR_LOOKING + lightened(await rest.text()));
  const findings: Findings = { always: [], panels: [], closing: [], needsScripts: false };
  // What a click on its summary opens can be read.
  for (const details of page.querySelectorAll('details')) Object.assign(details, { name: '', open: true });
  const root = holderOf(page.documentElement);
  if (!root || !page.querySelector('body')) return findings;

  const mend = (element: Element, declarations: string[], list = findings.always): void => {
    list.push({ selector: pathOf(element), declarations } satisfies Mend);
    for (const [name = '', value = ''] of declarations.map((one) => one.split(':'))) {
      const { style } = element as HTMLElement;
      // Nothing in a sheet outranks an important inline style, so then the mend will not work.
      if (!style.getPropertyPriority(name)) style.setProperty(name, value, 'important');
    }
  };
  const targets = targetsIn(page);
  let hidden = hiddenIn(root);
  for (let round = 0; round < ROUNDS; round++) {
    const due = toShow(root, hidden, targets).slice(0, MOST_MENDS - findings.always.length);
    if (due.length === 0) break;
    for (const [one, declarations] of due.map((each) => [each, showing(each)] as const))
      mend(one.element, declarations);
    hidden = hiddenIn(root);
  }
  const panels = hidden.filter((one) => isPanel(one, targets)).slice(0, MOST_MENDS);
  findings.panels = panels.map((one) => ({ selector: pathOf(one.element), declarations: showing(one) }));
  for (const host of foldedIn(root).slice(0, MOST_MENDS))
    for (const inner of ['', '::details-content'])
      findings.panels.push({ selector: `${pathOf(host)}::part(${FOLDED_PART})${inner}`, declarations: UNFOLDED });
  findings.needsScripts =
    unbuiltIn(root) > root.main / 2 ||
    isBlank(root, hidden, panels) ||
    hidden.some((one) => !panels.includes(one) && isTheArticle(one, root));

  const covers = coversOf(page, root.main);
  const staysOpen =
    isAsSeen &&
    covers.some((one) => holderOf(one)) &&
    !covers.some((one) => CONSENT.test(one.outerHTML.slice(0, 5000)) || CONSENT.test(one.textContent));
  for (const cover of covers) mend(cover, ['display:none'], staysOpen ? findings.closing : findings.always);
  if (covers.length > 0) for (const [element, declarations] of locksOf(page)) mend(element, declarations);
  if (!isAsSeen) for (const plea of pleasIn(root, root.main)) mend(plea, ['display:none']);
  return findings;
}

/** Each frame would be a document of its own, and each missing picture a request that fails. In a copy, text has no `<` or `"`. */
const lightened = (html: string): string =>
  html.replace(/<(\/?)iframe\b/g, '<$1canvas').replaceAll(' src="data:,"', '');

async function layOut(page: Document, html: string): Promise<void> {
  page.open();
  page.write(html);
  page.close();
  // Imported sheets and pictures come a moment later, though they are in the text.
  if (page.readyState !== 'complete')
    await new Promise((resolve) => {
      page.defaultView?.addEventListener('load', resolve);
      setTimeout(resolve, LOAD_MS);
    });
  for (const animation of page.getAnimations())
    if (animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
}

const sumOf = (holders: Holder[]): number => holders.reduce((sum, { main }) => sum + main, 0);

/** Next to none of its content shows, or can be opened. */
function isBlank({ main }: Holder, hidden: Hidden[], panels: Hidden[]): boolean {
  const readable = main - sumOf(hidden) + sumOf(panels);
  return readable < Math.min(300, main / 5);
}

/** A consent box's list of partners can be longer than an article, but has switches and no main heading. */
const isTheArticle = ({ element, main, isFixed }: Hidden, root: Holder): boolean =>
  main > (root.main * 2) / 3 &&
  (element.matches('main, article, :has(main, article, h1)') || (!isFixed && !element.querySelector('button, input')));

function toShow(root: Holder, hidden: Hidden[], targets: ReadonlySet<string>): Hidden[] {
  const fading = hidden.filter((one) => isToFadeIn(one) || one.element.parentElement?.localName === 'details');
  if (fading.length > 0) return fading;
  const articles = hidden.filter(
    (one) => isTheArticle(one, root) && (!isPanel(one, targets) || isBlank(root, hidden, [])),
  );
  if (articles.length > 0 || !isBlank(root, hidden, [])) return articles;
  return hidden.filter(({ main, isFixed }) => main > 0 && !isFixed);
}

/** Notices for readers without scripts, which a script would have taken away. */
function pleasIn({ element, all, children }: Holder, main: number): Element[] {
  if (all > 300 || all > main / 2) return children.flatMap((child) => pleasIn(child, main));
  const isPlea = (one: Element): boolean =>
    PLEA.test(`${one.id} ${one.getAttribute('class')}`) && /javascript/i.test(one.textContent);
  return isPlea(element) ? [element] : children.flatMap((child) => pleasIn(child, main));
}

/** How much lies in components that were to be built around it. A `slot` is for a shadow root, which only their script makes. */
function unbuiltIn({ element, main, children }: Holder): number {
  const isUnbuilt = element.localName.includes('-') && !element.shadowRoot && element.querySelector(':scope > [slot]');
  return isUnbuilt ? main : children.reduce((sum, child) => sum + unbuiltIn(child), 0);
}
