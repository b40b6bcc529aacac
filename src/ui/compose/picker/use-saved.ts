import { ask } from '../../../platform/messages/ask';
import { useAnswer } from '../../shared/use-answer';
import type { Pickable } from './scan';

const NONE = new Map<Pickable, number>();

/** When each of these that is in the library was last saved. */
export function useSaved(things: Pickable[]): Map<Pickable, number> {
  const find = async (): Promise<Map<Pickable, number>> => {
    const times = things.length > 0 ? await ask('savedAt', { urls: things.map(({ link }) => link.url) }) : [];
    return new Map(things.flatMap((one, nth) => (times[nth] ? [[one, times[nth]]] : [])));
  };
  return useAnswer(find, [things]) ?? NONE;
}
