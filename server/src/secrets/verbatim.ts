// What the gate lets through as it is: text on its way back into its file, and addresses.

const marks = new WeakMap<object, readonly string[]>();

/** Marks an object, or only these of its properties. A copy of it has no mark. */
export function verbatim<Data extends object>(
  data: Data,
  ...only: readonly (keyof Data & string)[]
): Data {
  marks.set(data, only);
  return data;
}

/** An empty list stands for all of it. */
export function verbatimPartsOf(data: object): readonly string[] | undefined {
  return marks.get(data);
}
