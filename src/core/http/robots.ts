// robots.txt as RFC 9309 has it, and its common Crawl-delay.
import { SECOND } from '../base/time';
import { holdsPattern } from '../base/wildcard';
import { httpUrl } from '../url/address';

/** The RFC asks that at least this much be read. */
export const ROBOTS_BYTES = 500 * 1024;

/** How long a host's links wait for its robots.txt. What comes later still applies. */
export const ROBOTS_WAIT_MS = 5 * SECOND;

export interface RobotsRule {
  allow: boolean;
  path: string;
}

/** What is kept of a file. */
export interface Directions {
  rules: RobotsRule[];
  sitemaps?: string[];
}

export interface Robots extends Directions {
  crawlDelayMs?: number;
}

/** What a file says to the agent of this name, or if it does not name it, to everyone. */
export function parseRobots(text: string, name = 'mosey'): Robots {
  const groups = new Map<string, Robots>();
  let group = new Set<Robots>();
  /** A Crawl-delay does not end a group, but is meant only for the agents just above it. */
  let justNamed: Robots[] = [];
  let previous = '';
  let hasRules = false;
  let sitemaps: string[] | undefined;

  for (const line of text.replace(/^[\uFEFF\uFFFD]+/, '').split(/\r\n|[\r\n]/)) {
    const [, spelling = '', value = ''] = /^[ \t]*([\w-]+)[ \t]*:([^#]*)/.exec(line) ?? [];
    const field = spelling.toLowerCase();
    if (field === 'user-agent') {
      if (hasRules) group = new Set();
      if (previous !== field) justNamed = [];
      hasRules = false;
      const agent = /^(\*(?!\S)|[a-z_-]*)/.exec(value.trim().toLowerCase())?.[0];
      if (agent === '*' || agent === name.toLowerCase()) {
        const robots = groups.get(agent) ?? { rules: [] };
        groups.set(agent, robots);
        group.add(robots);
        justNamed.push(robots);
      }
    } else if (field === 'allow' || field === 'disallow') {
      hasRules = true;
      for (const { rules } of value.trim() ? group : [])
        rules.push({ allow: field === 'allow', path: normalise(value.trim()) });
    } else if (field === 'crawl-delay' && /^(\d*\.)?\d+$/.test(value.trim())) {
      for (const robots of justNamed) robots.crawlDelayMs = Number(value) * SECOND;
    } else if (field === 'sitemap' && httpUrl(value)) (sitemaps ??= []).push(value.trim());
    previous = field || previous;
  }
  return { rules: [], ...(groups.get(name.toLowerCase()) ?? groups.get('*')), sitemaps };
}

/** The longest rule that matches decides, and of two as long, Allow. */
export function isAllowed(rules: RobotsRule[], url: string): boolean {
  const { pathname, search } = new URL(url);
  const path = normalise(pathname + search)
    .replaceAll('*', '%2A')
    .replaceAll('$', '%24');
  let best = { allow: true, path: '' };
  for (const rule of rules) {
    const outranks = rule.path.length > best.path.length || (rule.path.length === best.path.length && rule.allow);
    if (outranks && matches(rule.path, path)) best = rule;
  }
  return best.allow || path === '/robots.txt';
}

/** Takes each piece between stars at its first chance, so that no pattern can make it backtrack. */
function matches(pattern: string, path: string): boolean {
  const anchored = pattern.endsWith('$');
  return holdsPattern(path, (anchored ? pattern.slice(0, -1) : `${pattern}*`).replaceAll('$', '%24'), true);
}

/** Escapes what is not ASCII and unescapes what need not be escaped, so that equal paths compare equal. */
function normalise(path: string): string {
  return path
    .toWellFormed()
    .replace(/[^!-~]+/g, encodeURIComponent)
    .replace(/%[\da-f]{2}/gi, (escape) => {
      const character = String.fromCharCode(parseInt(escape.slice(1), 16));
      return /[\w.~-]/.test(character) ? character : escape.toUpperCase();
    });
}
