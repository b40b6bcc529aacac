/** What an owner shows of its state: all of it can be read, and none changed. */
export type Frozen<Value> = Value extends Uint8Array | Int32Array | ((...all: never[]) => unknown)
  ? Value
  : { readonly [Key in keyof Value]: Frozen<Value[Key]> };
