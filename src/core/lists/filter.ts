import { holdsPattern } from '../base/wildcard';

/** A path such as `/files/` is an expression too, and matches more than was meant, so only special characters make one. */
export function expressionIn(typed: string): string | undefined {
  const [, source = ''] = /^\/(.+)\/$/.exec(typed.trim()) ?? [];
  return /[\\^$|()[\]+?{]|\.\*/.test(source) ? source : undefined;
}

/** Words that must all occur, in which `*` stands for anything. */
export function wordFilter(typed: string): (text: string) => boolean {
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  return (text) => {
    const lower = text.toLowerCase();
    return words.every((word) => (word.includes('*') ? holdsPattern(lower, word) : lower.includes(word)));
  };
}
