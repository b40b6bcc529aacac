// IIIF Presentation 2 and 3: manifests and collections.
import * as v from 'valibot';
import { allFitting, fitting, listOf, parseJson } from '../../../base/json';
import { extensionOf } from '../../../names/endings';
import { citationOf } from '../../../page/citation';
import { asName, type Item } from '../contents';
import type { ListKind } from './list-kind';

type Node = Record<string, unknown>;

const nodesIn = (value: unknown): Node[] => allFitting(v.record(v.string(), v.unknown()), value);
/** The nodes at the end of a way of fields. */
const below = (node: Node, ...way: string[]): Node[] =>
  way.reduce((nodes, field) => nodes.flatMap((one) => nodesIn(one[field])), [node]);
const said = (node: Node, name: string): string => fitting(v.string(), listOf(node[name] ?? node[`@${name}`])[0]) ?? '';

/** A string, a list of values with their languages, or a map of languages to lists. */
function labelOf(value: unknown): string {
  const [first] = listOf(value);
  const [node] = nodesIn(first);
  return node ? labelOf(node['@value'] ?? node.en ?? Object.values(node)[0]) : (fitting(v.string(), first) ?? '');
}

export const iiif: ListKind = {
  kind: 'book',
  matches: (start) =>
    start.trimStart().startsWith('{') && /iiif\.io\\?\/api\\?\/presentation|"sc:(Manifest|Collection)"/.test(start),
  read(text) {
    const [root] = nodesIn(parseJson(text));
    if (!root) return undefined;
    const citation = citationOf('', said(root, 'navDate'), labelOf(root.label));
    if (said(root, 'type').endsWith('Collection')) {
      const members = ['items', 'members', 'manifests', 'collections'].flatMap((field) => below(root, field));
      const pages = ['first', 'next'].map((field) => said(below(root, field)[0] ?? { id: root[field] }, 'id'));
      return { citation, items: [], inner: members.map((one) => said(one, 'id')), more: pages };
    }
    const canvases = [...below(below(root, 'sequences')[0] ?? {}, 'canvases'), ...below(root, 'items')];
    const digits = Math.max(4, String(canvases.length).length);
    return {
      citation,
      items: canvases.flatMap((canvas, nth) => paintedOn(canvas, String(nth + 1).padStart(digits, '0'))),
    };
  },
};

function paintedOn(canvas: Node, number: string): Item[] {
  const bodies = [...below(canvas, 'images', 'resource'), ...below(canvas, 'items', 'items', 'body')];
  // A choice has its default first, and a detail names the picture that it is cut from.
  const pictures = bodies.map(
    (body) => ['default', 'items', 'source', 'full'].flatMap((field) => below(body, field))[0] ?? body,
  );
  const label = asName(labelOf(canvas.label));
  return pictures.map((picture, nth) => {
    const url = fullSizeOf(picture);
    const stem = [number + (nth > 0 ? `-${nth + 1}` : ''), /^[\d\s-]*$/.test(label) ? '' : label]
      .filter(Boolean)
      .join(' ');
    return { url, name: `${stem}.${extensionOf(url.replace(/\?.*/, '')) || 'jpg'}` };
  });
}

function fullSizeOf(picture: Node): string {
  const about = (service: Node): string =>
    JSON.stringify([service.type, service['@type'], service['@context'], service.profile]);
  const service = below(picture, 'service').find((one) => /ImageService|api\/image|image-api/.test(about(one)));
  if (!service) return said(picture, 'id');
  const size = /ImageService3|image\/3/.test(about(service)) ? 'max' : 'full';
  const quality = /ImageService1|image-api|image\/1\//.test(about(service)) ? 'native' : 'default';
  return `${said(service, 'id').replace(/(\/info\.json|\/)$/, '')}/full/${size}/0/${quality}.jpg`;
}
