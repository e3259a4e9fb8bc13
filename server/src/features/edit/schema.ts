// What a list of operations must look like. The published JSON schema is made from this.
import * as z from 'zod/mini';
import { unknown } from '../../analysis/near-misses';
import { HOP_ROLES, type Operation } from '../../model/operations';
import { Refusal } from '../../text/refusal';

export const about = <Schema extends z.ZodMiniType>(description: string, schema: Schema): Schema =>
  schema.check(z.describe(description));
const operation = <Name extends string, Shape extends z.core.$ZodShape>(
  name: Name,
  description: string,
  shape: Shape,
): z.ZodMiniObject<{ op: z.ZodMiniLiteral<Name> } & Shape, z.core.$strict> =>
  about(description, z.strictObject({ op: z.literal(name), ...shape }));

const text = z.string();
const maybeText = z.optional(text);
const place = z.int().check(z.nonnegative());
const placeOrName = z.union([place, z.string()]);
const input = z.union([text, z.number(), z.boolean(), z.null()]);
const row = z.record(text, input);
const ends = { from: text, to: text };
const role = { kind: z.optional(z.enum(HOP_ROLES)), value: maybeText };
const newStep = {
  type: text,
  name: maybeText,
  settings: z.optional(z.record(text, z.union([input, z.array(row)]))),
};
const inList = { step: maybeText, list: text };

const OPERATIONS = [
  operation('addStep', 'Adds a step; with "after", also a hop from that one.', {
    ...newStep,
    ...role,
    after: maybeText,
  }),
  operation('insertStep', 'Adds a step onto a hop.', { ...ends, ...newStep }),
  operation('duplicateStep', 'Copies a step without its hops.', { step: text, name: maybeText }),
  operation('deleteStep', 'With "bridge", its input goes on to its output.', {
    step: text,
    bridge: z.optional(z.boolean()),
  }),
  operation('renameStep', 'Renames a step throughout its file.', { step: text, name: text }),
  operation('moveStep', 'Sets its saved position.', { step: text, x: z.int(), y: z.int() }),
  operation('switchStep', 'Switches a component, or the hops of a Kettle step.', {
    step: text,
    enabled: z.boolean(),
  }),
  operation('connect', 'Adds a hop. "value" is that of a case.', { ...ends, ...role }),
  operation('disconnect', 'Removes a hop.', ends),
  operation('switchHop', 'Enables or disables a hop.', { ...ends, enabled: z.boolean() }),
  operation('setHopKind', 'Changes what a hop is for.', {
    ...ends,
    ...role,
    kind: z.enum(HOP_ROLES),
  }),
  operation(
    'set',
    'Sets a setting by its path or label, or a cell as [list, row, cell]. Without "step", one of the job.',
    {
      step: maybeText,
      setting: z.union([text, z.array(z.union([text, place]))]),
      value: input,
    },
  ),
  operation('setCode', 'Replaces SQL or a script. "code" chooses among several.', {
    step: text,
    code: maybeText,
    text,
  }),
  operation('addRow', 'Adds a row to a list, by default at its end.', {
    ...inList,
    index: z.optional(place),
    values: z.optional(row),
  }),
  operation('removeRow', 'Removes a row, given by its place from 0 or by its first cell.', {
    ...inList,
    index: placeOrName,
  }),
  operation('moveRow', 'Moves a row to another place.', {
    ...inList,
    index: placeOrName,
    to: place,
  }),
  operation(
    'renameField',
    'Renames a field that the step has, from where it is made through all its uses.',
    { step: text, field: text, name: text },
  ),
  operation('carryField', 'Makes the Kettle steps before "to" pass a field on.', {
    field: text,
    to: text,
  }),
  operation('addColumn', 'Adds a column to a Talend schema and those that follow it.', {
    step: text,
    name: text,
    type: maybeText,
    output: maybeText,
  }),
] as const;

export const OPERATION_LIST = z.array(
  z.discriminatedUnion('op', OPERATIONS),
) satisfies z.ZodMiniType<Operation[]>;

const KINDS: Readonly<Record<string, string>> = {
  int: 'a whole number',
  array: 'an array',
  object: 'an object',
  record: 'an object',
  boolean: 'true or false',
};

/** Throws a Refusal that names the first operation that is wrong. */
export function checkedOperations(data: unknown): Operation[] {
  const result = OPERATION_LIST.safeParse(data);
  if (result.success) return result.data;
  const { issues } = result.error;
  const [index] = issues[0]?.path ?? [];
  if (typeof index !== 'number')
    throw new Refusal(
      'The operations must be an array, as in [{"op": "deleteStep", "step": "A"}].',
    );
  const given = { ...(data as Record<string, unknown>[])[index] };
  const shapes = new Map(OPERATIONS.map(({ shape }) => [String(shape.op.def.values[0]), shape]));
  const named = (names: Iterable<string>): { name: string }[] =>
    Array.from(names, (name) => ({ name }));
  if (typeof given.op !== 'string')
    throw new Refusal(`Operation ${index + 1} must be an object with an "op".`);
  const shape = shapes.get(given.op);
  if (!shape)
    throw unknown(`Operation ${index + 1}: There is no operation`, given.op, named(shapes.keys()));
  const leadIn = `Operation ${index + 1} (${given.op}):`;
  const stray = Object.keys(given).find((key) => !Object.hasOwn(shape, key));
  if (stray !== undefined)
    throw unknown(`${leadIn} It takes no key`, stray, named(Object.keys(shape)));
  const [issue] = issues;
  const key = String(issue?.path[1]);
  const wanted =
    issue && 'values' in issue
      ? `one of ${issue.values.join(', ')}`
      : issue && 'expected' in issue
        ? (KINDS[issue.expected] ?? `a ${issue.expected}`)
        : 'of another kind';
  throw new Refusal(
    `${leadIn} ${key in given ? `"${key}" must be ${wanted}` : `It needs "${key}"`}.`,
  );
}
