import { useEffect, useState } from 'preact/hooks';
import type { Tabs } from 'webextension-polyfill';
import { order } from '../../../platform/messages/orders';
import { editPlace, place } from '../place';
import { harvest, type Harvest } from './scan';

const GATHER_POLL_MS = 800;

export interface Harvesting {
  found?: Harvest;
  allTabs: boolean;
  setAllTabs: (on: boolean) => void;
  gather: (on: boolean) => void;
}

/** The links of a tab, kept up to date while its page is gathering. */
export function useHarvest(tab: Promise<Tabs.Tab | undefined> | undefined): Harvesting {
  const [last, setLast] = useState<{ tab: typeof tab; found: Harvest }>();
  const { allTabs = false } = place.value;
  const [round, setRound] = useState(0);

  useEffect(() => {
    let wanted = true;
    void tab?.then(async (one) => {
      const next = await harvest(one, allTabs);
      if (!wanted) return;
      setLast((before) => {
        const { candidates } = before?.tab === tab ? before.found : next;
        return { tab, found: candidates.length === next.candidates.length ? { ...next, candidates } : next };
      });
      if (next.gathering) setTimeout(() => wanted && setRound(round + 1), GATHER_POLL_MS);
    });
    return () => void (wanted = false);
  }, [tab, allTabs, round]);

  function gather(on: boolean): void {
    setLast((before) => before && { ...before, found: { ...before.found, gathering: on } });
    if (last)
      void order('gather', { tabId: last.found.tabId, on })
        .catch(console.warn)
        .then(() => setRound(round + 1));
  }
  return {
    found: last && last.tab === tab ? last.found : undefined,
    allTabs,
    setAllTabs: (on) => editPlace({ allTabs: on }),
    gather,
  };
}
