import * as v from 'valibot';

/** Undefined if the text is no JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The value as a schema reads it, or undefined if it does not fit. */
export function fitting<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
): v.InferOutput<Schema> | undefined {
  const { success, output } = v.safeParse(schema, value);
  return success ? output : undefined;
}

/** A field that nothing depends on, so that any other value counts as none. */
export const maybe = <Schema extends v.GenericSchema>(
  schema: Schema,
): v.GenericSchema<unknown, v.InferOutput<Schema> | undefined> &
  v.OptionalSchema<v.GenericSchema<unknown, v.InferOutput<Schema> | undefined>, undefined> =>
  v.optional(
    v.pipe(
      v.unknown(),
      v.transform((value) => fitting(schema, value)),
    ),
  );

export const text = maybe(v.string());
export const number = maybe(v.number());

/** JSON-LD writes a list of one without its brackets. */
export const listOf = (value: unknown): unknown[] =>
  value === undefined || value === null ? [] : Array.isArray(value) ? value : [value];

/** Those in a value, or a list of values, that fit a schema. */
export const allFitting = <Schema extends v.GenericSchema>(schema: Schema, value: unknown): v.InferOutput<Schema>[] =>
  listOf(value)
    .map((one) => fitting(schema, one))
    .filter((one) => one !== undefined);
