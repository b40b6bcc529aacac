import { linksLeft, needsUser } from '../core/view/overview';
import { Announcer } from './announcer';
import { assemble, type Logic } from './assemble';
import { Life } from './life';
import { BrowserDownloader } from './outputs/browser-downloader';
import { Parts } from './staging/parts';
import { Store } from './store/store';
import { Wire } from './transfer/wire';

/** The parts of a running worker. */
export interface Worker extends Logic {
  announcer: Announcer;
}

/** Joins the worker's logic to the browser and sets it going. Every start may be a wake-up. */
export async function wake(): Promise<Worker> {
  const [store, parts] = await Promise.all([Store.open(), Parts.open()]);
  const wire = new Wire();
  const downloader = new BrowserDownloader();
  const life = new Life(() => {
    wire.rest();
    void downloader.rest();
  });
  const announcer = new Announcer(() => ({
    left: linksLeft(logic.engine.ledger),
    needsYou: !logic.engine.storageWorks || needsUser(logic.engine.ledger),
  }));

  const logic: Logic = await assemble({
    store,
    parts,
    wire,
    downloader,
    random: Math.random,
    progressed: () => announcer.changed(),
    stepped: (nextInMs) => {
      life.expectWorkIn(nextInMs);
      announcer.changed();
    },
  });
  logic.engine.tell({ kind: 'connection', seemsOnline: navigator.onLine });
  return { ...logic, announcer };
}
