import { applyChange, choices, type Settings, type SettingsChange } from '../../core/settings/settings';
import type { Engine } from '../engine';
import type { Store } from '../store/store';

/** Long enough that the "0" on the way to "0.8" is not applied to work under way. */
const SETTLE_MS = 1200;

/** Applies and stores changes of the settings. */
export class SettingsEditor {
  readonly #engine: Engine;
  readonly #store: Store;
  readonly #settling = new Map<string, ReturnType<typeof setTimeout>>();

  constructor(engine: Engine, store: Store) {
    this.#engine = engine;
    this.#store = store;
  }

  async apply(change: SettingsChange): Promise<Settings> {
    if (Object.keys(change).length === 0) return this.#engine.queue.settings;
    const settings = applyChange(this.#engine.queue.settings, change);
    this.#engine.tell({ kind: 'settings', settings });
    await this.#store.putSettings(choices(settings));
    return settings;
  }

  /** Waits here, not in the page, which may close at any key. */
  typing(field: string, change: SettingsChange | undefined): void {
    clearTimeout(this.#settling.get(field));
    this.#settling.delete(field);
    if (change)
      this.#settling.set(
        field,
        setTimeout(() => void this.apply(change).catch(console.error), SETTLE_MS),
      );
  }
}
