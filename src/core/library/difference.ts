import { diffArrays } from 'diff';

export interface Stretch {
  text: string;
  is: 'same' | 'added' | 'removed';
}

/** A passage with its stretches, or a number of passages that are alike in both and are left out. */
export type Line = Stretch[] | number;

/** Past this many edits, what is left counts as replaced whole. */
const MOST_EDITS = 2000;
const CONTEXT = 1;

/** With the space after it, or every space would be a stretch that both versions share. */
const WORD = /(?:[\u3040-\u30ff\u3400-\u9fff]|[^\s\u3040-\u30ff\u3400-\u9fff]+)\s*/g;

function apart(before: string[], after: string[]): { value: string[]; is: Stretch['is'] }[] {
  const changes = diffArrays(before, after, {
    maxEditLength: MOST_EDITS,
    comparator: (a, b) => a.trimEnd() === b.trimEnd(),
  });
  if (!changes)
    return [
      { value: before, is: 'removed' },
      { value: after, is: 'added' },
    ];
  return changes.map(({ value, added, removed }) => ({ value, is: added ? 'added' : removed ? 'removed' : 'same' }));
}

/** What has changed from one text to another, word by word. Passages are matched first, as that is much quicker. */
export function linesApart(before: string, after: string): Line[] {
  const [lines, runs] = [[] as Line[], apart(before.split('\n'), after.split('\n'))];
  const whole = (passages: string[], is: Stretch['is']): Line[] => passages.map((text) => [{ text, is }]);
  for (const [nth, { value, is }] of runs.entries()) {
    const [last, next] = [runs[nth - 1], runs[nth + 1]];
    if (is === 'same') {
      const [head, tail] = [last ? CONTEXT : 0, next ? CONTEXT : 0];
      const between = value.length - head - tail;
      lines.push(
        ...(between > 0
          ? [...whole(value.slice(0, head), is), between, ...whole(value.slice(value.length - tail), is)]
          : whole(value, is)),
      );
    } else if (is === 'added' && last?.is === 'removed') {
      const [old = [], fresh = []] = [last.value, value].map(
        (passages): string[] => passages.join('\n').match(WORD) ?? [],
      );
      lines.push(apart(old, fresh).map((one) => ({ text: one.value.join(''), is: one.is })));
    } else if (is === 'added' || next?.is !== 'added') lines.push([{ text: value.join('\n'), is }]);
  }
  return lines;
}
