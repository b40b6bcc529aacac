// A sandboxed page, which has a process of its own and no rights. Each copy is written over it.
import { expose } from 'comlink';
import { inspect } from './inspect';

const tools = {
  inspect: (html: [string, Blob], isAsSeen: boolean): ReturnType<typeof inspect> => inspect(document, html, isAsSeen),
};
export type InspectorTools = typeof tools;

onmessage = ({ ports: [port] }: MessageEvent): void => port && expose(tools, port);
