import { expose } from 'comlink';

/** Offers a thread's tools to the page that started it, and over any port that this page hands it. */
export function serve(tools: object): void {
  expose(tools);
  onmessage = ({ ports: [port] }: MessageEvent): void => port && expose(tools, port);
}
