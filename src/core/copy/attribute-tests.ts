// A copy rewrites or drops some attributes, so a selector that tests one is answered beforehand, from the page as it came.
import { tokenize, tokenNames } from 'css-tree/tokenizer';
import { ident, string } from 'css-tree/utils';
import { hashOf } from '../base/hash';
import { UNDEFINED_MARK } from '../page/marks';
import type { Attributes } from '../page/tree';

export const REWRITTEN_ATTRIBUTE =
  /^(href|src|srcset|poster|data|background|action|formaction|loading|autoplay|inert|on\w+)$/;
/** It lists the tests that an element has passed. */
const PASSED = 'data-was';

export interface AttributeTest {
  id: string;
  name: string;
  operator: keyof typeof OPERATORS;
  value: string;
  ignoresCase: boolean;
}

const OPERATORS = {
  '': () => true,
  '=': (own, value) => own === value,
  '~=': (own, value) => own.split(/\s+/).includes(value),
  '|=': (own, value) => `${own}-`.startsWith(`${value}-`),
  '^=': (own, value) => value !== '' && own.startsWith(value),
  '$=': (own, value) => value !== '' && own.endsWith(value),
  '*=': (own, value) => value !== '' && own.includes(value),
} satisfies Record<string, (own: string, value: string) => boolean>;

/** The attribute that an element with these gets, with a space before it. */
export function markFor(tests: AttributeTest[], attributes: Attributes): string {
  const passed = tests.filter(({ name, operator, value, ignoresCase }) => {
    const own = attributes[name];
    return own !== undefined && OPERATORS[operator](ignoresCase ? own.toLowerCase() : own, value);
  });
  return passed.length > 0 ? ` ${PASSED}="${passed.map(({ id }) => id).join(' ')}"` : '';
}

/** From the tokens between its brackets. */
function testOf([written = '', ...rest]: string[]): AttributeTest | undefined {
  const [name, at] = [written.toLowerCase(), rest.indexOf('=') + 1];
  const [operator, [given = '', flag = '']] = [rest.slice(0, at).join(''), rest.slice(at)];
  // Every link keeps an address.
  if (!REWRITTEN_ATTRIBUTE.test(name) || !(operator in OPERATORS) || (name === 'href' && !operator)) return undefined;
  const [decoded, ignoresCase] = [(/^["']/.test(given) ? string : ident).decode(given), /^i$/i.test(flag)];
  const value = ignoresCase ? decoded.toLowerCase() : decoded;
  const id = `t${hashOf([name, operator, value, ignoresCase].join()).toString(36).slice(-6)}`;
  return { id, name, operator: operator as AttributeTest['operator'], value, ignoresCase };
}

/** A sheet whose selectors match in a copy what they matched in the page, with the same weight. No script defines an element there. */
export function withAnsweredTests(css: string): { text: string; tests: AttributeTest[] } {
  const tests: AttributeTest[] = [];
  if (!/\[\s?(href|src|poster|data\b(?!-)|background|action|formaction|loading|autoplay|inert|on)|:defined/i.test(css))
    return { text: css, tests };
  let [text, at] = ['', 0];
  let edits: { start: number; end: number; to: string; test?: AttributeTest }[] = [];
  let bracket: { start: number; tokens: string[] } | undefined;
  tokenize(css, (code, start, end) => {
    const type = tokenNames[code];
    if (type === '[-token') bracket = { start, tokens: [] };
    else if (type === ']-token' && bracket) {
      const test = testOf(bracket.tokens);
      if (test) edits.push({ start: bracket.start, end, to: `[${PASSED}~=${test.id}]`, test });
      bracket = undefined;
    } else if (bracket) {
      if (type !== 'whitespace-token') bracket.tokens.push(css.slice(start, end));
    } else if (css[start - 1] === ':' && css.slice(start, end) === 'defined')
      edits.push({ start, end, to: `not([${UNDEFINED_MARK}])` });
    // Only what comes before a block is a selector.
    else if (type === '{-token') {
      for (const edit of edits.splice(0)) {
        [text, at] = [text + css.slice(at, edit.start) + edit.to, edit.end];
        if (edit.test) tests.push(edit.test);
      }
    } else if (type === 'semicolon-token' || type === '}-token') edits = [];
  });
  return { text: text + css.slice(at), tests };
}
