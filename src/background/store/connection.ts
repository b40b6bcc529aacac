import { openDatabase, type Database } from './schema';
import { storing } from './storage-error';

/** The open database. The browser closes one that it could not write, and this opens it again. */
export class Connection {
  #db: Database;

  private constructor(db: Database) {
    this.#db = db;
  }

  static async open(): Promise<Connection> {
    return new Connection(await openDatabase());
  }

  /** Rejects with a StorageError if the database fails. */
  readonly use = <Value>(work: (db: Database) => Promise<Value>): Promise<Value> => storing(() => work(this.#db));

  async reopen(): Promise<void> {
    this.#db.close();
    this.#db = await openDatabase();
  }
}
