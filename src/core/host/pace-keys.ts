import { publishedFor } from '../pace/published';
import { Rules, type HostRule } from '../settings/rules';
import { familyOf } from '../url/site';
import type { HostRecord } from './record';

/** Under which key each host name is paced. A host with a rule or a published limit is in no group. */
export class PaceKeys {
  readonly #rules: Rules;
  readonly #byFamily = new Map<string, string>();
  readonly #byName = new Map<string, string>();

  constructor(rules: HostRule[], records: Pick<HostRecord, 'key' | 'group'>[]) {
    this.#rules = new Rules(rules);
    for (const { key, group } of records) for (const family of group?.families ?? []) this.#byFamily.set(family, key);
  }

  ruleFor(key: string): HostRule | undefined {
    return this.#rules.find(key);
  }

  keyOf(name: string): string {
    const rule = this.#rules.find(name);
    if (rule || this.#byFamily.size === 0) return rule?.shared ? rule.pattern : name;
    if (!this.#byName.has(name))
      this.#byName.set(name, (!publishedFor(name) && this.#byFamily.get(familyOf(name))) || name);
    return this.#byName.get(name) ?? name;
  }

  /** Whether any host is paced under this key. */
  isInUse(key: string): boolean {
    if (!key.startsWith('*')) return this.keyOf(key) === key;
    const rule = this.#rules.find(key);
    return rule ? rule.pattern === key && rule.shared === true : [...this.#byFamily.values()].includes(key);
  }
}
