import { hostOf, httpUrl } from '../url/address';

/** The user's own limits for a host, or with `*.domain`, for a domain and every host under it. */
export interface HostRule {
  pattern: string;
  minGapMs?: number;
  atOncePerHost?: number;
  /** The domain's hosts have one pace between them. */
  shared?: boolean;
  ignoreCrawlDelay?: boolean;
}

/** A pattern in the form in which it is stored, from what someone typed or pasted. */
export function readPattern(typed: string): string | undefined {
  const [, star = '', rest = ''] = /^(?:\w+:\/\/)?(\*\.)?(\S+)$/.exec(typed.trim()) ?? [];
  const url = httpUrl(`http://${rest}`);
  return url && /^([\w-]+(\.[\w-]+)*|\[[\da-f:]+\])$/.test(hostOf(url)) ? star + hostOf(url) : undefined;
}

export class Rules<Rule extends HostRule = HostRule> {
  readonly #byPattern: Map<string, Rule>;

  constructor(rules: readonly Rule[]) {
    this.#byPattern = new Map(rules.map((rule) => [rule.pattern, rule]));
  }

  /** The most specific rule for a host name, or for the key of a shared pace. */
  find(name: string): Rule | undefined {
    if (this.#byPattern.size === 0) return undefined;
    let rule = this.#byPattern.get(name);
    for (let domain = name; !rule && domain; domain = domain.replace(/^[^.]*\.?/, ''))
      rule = this.#byPattern.get(`*.${domain}`);
    return rule;
  }
}
