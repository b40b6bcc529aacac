import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Tabs } from 'webextension-polyfill';
import { offerOf } from '../../core/lists/found';
import { hostOf, httpUrl } from '../../core/url/address';
import { ask } from '../../platform/messages/ask';
import { draft } from './draft';
import { activeTab } from './picker/scan';
import { useHarvest, type Harvesting } from './picker/use-harvest';
import { editPlace, IS_FOR_IMPORT, place, shownSource } from './place';
import type { Source } from './source';

export interface Opening {
  /** The tab to read, if not the active one. */
  tabId?: number;
  /** The tab whose page is offered at first. */
  openedOn?: Tabs.Tab;
}

function firstSource({ tabId, openedOn }: Opening): Source {
  const { text, files } = draft.value;
  if (IS_FOR_IMPORT) return { is: 'paste' };
  if (place.value.source ?? tabId) return place.value.source ?? { is: 'links' };
  return { is: text.trim() !== '' || files.length > 0 || !httpUrl(openedOn?.url ?? '') ? 'paste' : 'reading' };
}

/** Starts where the user was, else with the draft if there is one, and else with what the page offers. */
export function useSource(opening: Opening): {
  source: Source;
  choose: (source: Source) => void;
  page: Harvesting;
  /** After a start. */
  leave: () => void;
} {
  const [source, setSource] = useState(() => firstSource(opening));
  const isPage = source.is !== 'paste';
  const tab = useMemo(() => (isPage ? activeTab(opening.tabId).catch(() => undefined) : undefined), [isPage]);
  const page = useHarvest(tab);

  useEffect(() => void (shownSource.value = source), [source]);

  const { found } = page;
  useEffect(() => {
    const offer = (next: Source): void => setSource((now) => (now.is === 'reading' ? next : now));
    if (source.is !== 'reading' || !found) return;
    if (found.closedTabs > 0) return offer({ is: 'paste' });
    void ask('recognise', { url: found.url })
      .catch(() => ({ site: hostOf(found.url), service: undefined }))
      .then(({ site, service }) =>
        offer(service ? { is: 'record', service } : { is: offerOf(found.candidates, site, found.prose) }),
      );
  }, [source, found]);

  return {
    source,
    page,
    choose(next) {
      setSource(next);
      // With nothing pasted, the page is what the popup should open on next time.
      editPlace({ source: next.is === 'paste' ? undefined : next });
    },
    leave() {
      setSource({ is: 'paste' });
      place.value = {};
    },
  };
}
