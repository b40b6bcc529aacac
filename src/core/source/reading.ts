// What a page or a list named when it was last read, so that a 304 is as good as its body.
import type { Admitted, Answer } from '../link/answer';
import type { Validators } from '../link/conditional';
import type { FileResult } from '../link/file-result';
import { depthOf } from '../link/role';
import type { SourcePage } from '../page/source-page';
import type { Trace } from '../page/trace';
import { OPTION_NAMES } from '../take/options';
import type { Asking } from '../take/visit';
import { passwordFor } from '../trust/request';

export interface Reading extends Validators {
  /** What the gate went by. With other terms, it would admit others. */
  terms: string;
  /** As JSON, which is quick to store. Most have this `holder`, and none has its password. */
  finds: string;
  holder?: SourcePage;
  trace?: Trace;
  /** For one that is not saved. */
  passedAs?: 'listing' | 'read';
}

const termsOf = ({ link, choices, isInsisted }: Asking): string =>
  JSON.stringify([
    choices.take,
    choices.unticked,
    ...OPTION_NAMES.map((name) => choices[name]),
    depthOf(link),
    'scope' in link && link.scope,
    link.name,
    isInsisted,
  ]);

/** None if nothing could show that it still holds. `mayHaveDate`: a sitemap might. */
export function readingOf(answer: Answer, asking: Asking, mayHaveDate: boolean): Reading | undefined {
  const { finds, validators, trace } = answer;
  if (!finds || !validators || (!(validators.etag ?? validators.lastModified) && !mayHaveDate)) return undefined;
  const holder = finds[0]?.link.page;
  const bare = finds.map((find) => ({
    ...find,
    link: { ...find.link, authorization: undefined, page: find.link.page === holder ? undefined : find.link.page },
  }));
  const passedAs = answer.kind !== 'passed' ? undefined : answer.as === 'listing' ? answer.as : 'read';
  return { ...validators, terms: termsOf(asking), finds: JSON.stringify(bare), holder, trace, passedAs };
}

/** A page's reading serves only with the file that was made of that very showing. */
export const serves = (reading: Reading, asking: Asking, file: FileResult | undefined): boolean =>
  reading.terms === termsOf(asking) &&
  (reading.passedAs !== undefined ||
    (file?.url === reading.url &&
      file.etag === reading.etag &&
      file.lastModified === reading.lastModified &&
      (!reading.trace || reading.trace.whole === file.signs?.whole)));

/** The answer of a link that has not changed since. */
export function asRead(
  { finds: json, holder, trace, passedAs }: Reading,
  { link }: Asking,
  file: FileResult | undefined,
  unsent?: boolean,
): Answer {
  const finds = (JSON.parse(json) as Admitted[]).map((find) => ({
    ...find,
    link: { ...find.link, page: find.link.page ?? holder, authorization: passwordFor(link, find.link.url) },
  }));
  const common = { status: 304, finds, trace, unsent };
  return file && !passedAs
    ? { ...common, kind: 'unchanged', file }
    : { ...common, kind: 'passed', as: passedAs ?? 'read' };
}
