import { RE2JS } from 're2js';
import { expressionIn, wordFilter } from './filter';

/** Turns what was typed into a test: `/a regular expression/`, or else words. */
export function textFilter(typed: string): (text: string) => boolean {
  const expression = compile(expressionIn(typed));
  return expression ? (text) => expression.test(text) : wordFilter(typed);
}

/** The browser's own engine can take years over a pattern; this one takes linear time. */
function compile(source: string | undefined): RE2JS | undefined {
  try {
    return source === undefined ? undefined : RE2JS.compile(source, RE2JS.CASE_INSENSITIVE | RE2JS.MULTILINE);
  } catch {
    return undefined;
  }
}
