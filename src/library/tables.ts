import type { Database, PreparedStatement, SqlValue } from '@sqlite.org/sqlite-wasm';
import { SETTINGS, STEPS } from './schema';

/** The library's database, with each statement prepared once. */
export class Tables {
  readonly #db: Database;
  readonly #prepared = new Map<string, PreparedStatement>();

  constructor(db: Database) {
    this.#db = db;
    db.exec(SETTINGS);
    for (let version = Number(db.selectValue('PRAGMA user_version')); version < STEPS.length; version++)
      this.inOne(() => db.exec(`${STEPS[version]}; PRAGMA user_version = ${version + 1}`));
  }

  /** `Row` is the caller's word for what the statement selects. */
  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    const statement = this.#prepared.get(sql) ?? this.#db.prepare(sql);
    this.#prepared.set(sql, statement);
    const rows = [];
    try {
      if (values.length > 0) statement.bind(values);
      while (statement.step()) rows.push(statement.get({}));
    } finally {
      statement.reset(true);
    }
    return rows as Row[];
  }

  value(sql: string, ...values: SqlValue[]): string | number | null | undefined {
    return Object.values(this.all<Record<string, string | number | null>>(sql, ...values)[0] ?? {})[0];
  }

  inOne(work: () => unknown): void {
    this.#db.transaction(work);
  }
}
