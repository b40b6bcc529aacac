import { useEffect, useMemo, useState } from 'preact/hooks';
import { callInPage } from '../../content/inject';
import { activeTab, harvest, type Harvest } from './scan';

const GATHER_POLL_MS = 800;

/** The links of the tab that was active when this was first used, kept up to date while the page is gathering. */
export function useHarvest(
  tabId: number | undefined,
  allTabs: boolean,
): { found?: Harvest; gather: (on: boolean) => void } {
  const tab = useMemo(() => activeTab(tabId).catch(() => undefined), [tabId]);
  const [found, setFound] = useState<Harvest>();
  const [round, setRound] = useState(0);

  useEffect(() => {
    let wanted = true;
    void tab.then(async (one) => {
      const next = await harvest(one, allTabs);
      if (!wanted) return;
      setFound((last) =>
        last?.candidates.length === next.candidates.length ? { ...next, candidates: last.candidates } : next,
      );
      if (next.gathering) setTimeout(() => wanted && setRound(round + 1), GATHER_POLL_MS);
    });
    return () => void (wanted = false);
  }, [tab, allTabs, round]);

  function gather(on: boolean): void {
    setFound((last) => last && { ...last, gathering: on });
    void tab.then((one) => callInPage({ tabId: one?.id ?? 0 }, 'gather', on)).then(() => setRound(round + 1));
  }
  return { found, gather };
}
