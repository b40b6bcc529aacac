// Has copies laid out, one at a time, in a frame that runs none of their scripts and reaches no host.
import { wrap } from 'comlink';
import { SECOND } from '../../core/base/time';
import type { Findings } from '../../core/copy/mends';
import { inspect } from '../../inspector/inspect';
import type { InspectorTools } from '../../inspector/main';
import { IS_FIREFOX } from '../is-firefox';

const LONGEST_MS = 5 * SECOND;

let opened: { frame: HTMLIFrameElement; tools: Promise<InspectorTools> } | undefined;
let last: Promise<unknown> = Promise.resolve();

/** Firefox has no sandboxed pages, so there the frame is an empty one without scripts, and this page does the looking. */
function open(): NonNullable<typeof opened> {
  const frame = Object.assign(document.createElement('iframe'), { width: '1280', height: '900' });
  if (IS_FIREFOX) frame.sandbox.add('allow-same-origin');
  else frame.src = '/src/inspector/index.html';
  const loaded = new Promise((resolve) => frame.addEventListener('load', resolve, { once: true }));
  document.body.append(frame);
  const connect = (): InspectorTools => {
    const page = frame.contentDocument;
    if (IS_FIREFOX && page) return { inspect: (html, isAsSeen) => inspect(page, html, isAsSeen) };
    const { port1, port2 } = new MessageChannel();
    frame.contentWindow?.postMessage(null, '*', [port2]);
    const remote = wrap<InspectorTools>(port1);
    return { inspect: (html, isAsSeen) => remote.inspect(html, isAsSeen) };
  };
  frame.getBoundingClientRect();
  return { frame, tools: loaded.then(connect) };
}

/** Undefined if it took too long, or went wrong. */
export function inspectCopy(html: [doctype: string, rest: Blob], isAsSeen: boolean): Promise<Findings | undefined> {
  const look = async (): Promise<Findings | undefined> => {
    const { frame, tools } = (opened ??= open());
    let timer;
    const late = new Promise<never>(
      (_, reject) => (timer = setTimeout(reject, LONGEST_MS, new Error('A look took too long'))),
    );
    try {
      return await Promise.race([tools.then((one) => one.inspect(html, isAsSeen)), late]);
    } catch (error) {
      console.warn(error);
      frame.remove();
      return (opened = undefined);
    } finally {
      clearTimeout(timer);
    }
  };
  const found = last.then(look);
  last = found;
  return found;
}
