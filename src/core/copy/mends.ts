// What a look at a copy has found, and what is added to the copy for it. The page's own elements stay as they are.
import { escaped } from './fragments';

export interface Mend {
  selector: string;
  declarations: string[];
}

export interface Findings {
  always: Mend[];
  /** These open its tabs and accordions, once the reader asks. */
  panels: Mend[];
  /** These close the dialog that was open, once the reader asks. */
  closing: Mend[];
  /** Even so, its main text cannot be seen, or lacks the components that were to show it. */
  needsScripts: boolean;
}

const SWITCHES = { panels: 'bottom:8px', closing: 'top:8px' };
const SWITCH_STYLE =
  'all:initial;position:fixed;right:8px;z-index:2147483647;padding:3px 8px;border:1px solid #767676;border-radius:4px;background:#fff;color:#222;font:12px sans-serif;cursor:pointer';

export const isClean = ({ always, panels, closing, needsScripts }: Findings): boolean =>
  always.length + panels.length + closing.length === 0 && !needsScripts;

const rulesOf = (mends: Mend[], condition = ''): string =>
  mends
    .map(
      ({ selector, declarations }) =>
        `${selector.replace(':root', `:root${condition}`)}{${declarations.map((one) => `${one}!important`).join(';')}}`,
    )
    .join('');

/** For the start of its head, where a layer outranks all of the page's own rules, and for the end of its body. */
export function additionsFor(
  findings: Findings,
  labels: Record<keyof typeof SWITCHES, string>,
): { head: string; end: string } {
  const switches = (['panels', 'closing'] as const).filter((name) => findings[name].length > 0);
  const rules =
    rulesOf(findings.always) + switches.map((name) => rulesOf(findings[name], `:has(#mosey-${name}:checked)`)).join('');
  const switchOf = (name: keyof typeof SWITCHES): string =>
    `<label style="${SWITCH_STYLE};${SWITCHES[name]}"><input type="checkbox" id="mosey-${name}" style="all:revert;margin:0 4px 0 0;vertical-align:-2px">${escaped(labels[name])}</label>`;
  return {
    head: rules && `<style>@layer mosey{${rules.replaceAll('<', '')}}</style>`,
    end: switches.map(switchOf).join(''),
  };
}
