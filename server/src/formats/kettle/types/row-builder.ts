// The words in which the catalogue says what a step does to its row.
import type { Written } from '../../../model/calls';
import type { DatasetColumn } from '../../../model/datasets';
import type { Consequence, Hop, Step } from '../../../model/job';
import {
  type ColumnWrite,
  type Field,
  type FieldRead,
  type JobRows,
  type Opening,
  openingAt,
  type Row,
  type StepRows,
} from '../../../model/rows';
import { lazy, perObject } from '../../../text/collections';
import { hasVariable } from '../../../text/variables';
import { leadingText, valueSpan, type XmlElement } from '../../../xml/element';
import { foldCase } from '../read/names';
import { rows, value } from '../read/settings';
import { writtenAt } from './callee';

export interface Making {
  readonly from?: readonly Field[];
  readonly expression?: string;
  readonly origins?: readonly DatasetColumn[];
  readonly otherName?: Field['otherName'];
  readonly isOfAnyCase?: boolean;
  /** In place of those two, where they take long to find. */
  readonly later?: () => Making;
}

export interface Reading {
  /** By default, the row as it is at this point. */
  readonly in?: Row;
  /** What happens if there is no such field, where the step does not fail. Empty if nothing does. */
  readonly ifUnknown?: string;
  /** For a type that does not insist on all its fields. */
  readonly isFatal?: boolean;
  /** The step finds such a field, but it is still empty. */
  readonly isMadeLater?: (name: string) => boolean;
}

export interface Input {
  readonly hop: Hop;
  readonly row: Row;
}

const NO_ROW: Row = { fields: [] };

const indexOf = perObject(
  (row: Row) => new Map(row.fields.toReversed().map((field) => [foldCase(field.name), field])),
);

/** Names match in any case, and the first one wins. */
export function fieldIn(row: Row, name: string): Field | undefined {
  return indexOf(row).get(foldCase(name)) ?? row.opening?.assume(name);
}

function hasOtherName({ fields }: Row, name: string): boolean {
  // A second column of one name gets a number.
  const keys = [name, name.replace(/_\d+$/, '')].map(foldCase);
  return fields.some(({ otherName }) => keys.includes(foldCase(otherName?.() ?? '')));
}

const VALUE_TYPES = new Map(
  'Number,String,Date,Boolean,Integer,BigNumber,Serializable,Binary,Timestamp,Internet Address'
    .split(',')
    .map((type) => [type.toLowerCase(), type]),
);

/** Kettle takes a type in any case, and anything else for none. */
export function valueType(written: string): string {
  return VALUE_TYPES.get(written.toLowerCase()) ?? '';
}

/** It starts as the step's input, and ends as its output. */
export class RowBuilder {
  readonly reads: FieldRead[] = [];
  readonly writes: ColumnWrite[] = [];
  readonly consults: DatasetColumn[] = [];
  readonly exposed: { field: Field; as: string }[] = [];
  /** The rows for hops that do not get the main output. */
  readonly special = new Map<Hop, Row>();
  /** False for a step that takes inputs of different layouts. */
  merges = true;
  /** True for a step that is often meant to give rows without any field. */
  mayBeEmpty = false;
  /** True for a step that fails on a field that it does not get, or on inputs of different layouts. */
  insistsOnFields = false;
  insistsOnLayout = false;
  hands: StepRows['hands'];
  mayLack: StepRows['mayLack'];
  private base: Row;
  /** Set from the first change on. Untouched rows are shared, so that long chains stay cheap. */
  private changed: { fields: Field[]; byKey: Map<string, Field>; opening?: Opening } | undefined;

  constructor(
    readonly step: Step,
    private readonly element: XmlElement,
    readonly job: JobRows,
    /** All that come in over enabled hops, the info steps too. */
    readonly inputs: readonly Input[],
    readonly input: Row | undefined,
  ) {
    this.base = input ?? NO_ROW;
  }

  /** The row as it is at this point. */
  get row(): Row {
    if (this.changed) this.base = { fields: this.changed.fields, opening: this.changed.opening };
    this.changed = undefined;
    return this.base;
  }

  /** The value of a tag, by default of the step itself. */
  at(path: string, holder = this.element): Written {
    return writtenAt(holder, path);
  }

  /** The values of a tag that repeats without an element around each. */
  each(path: string): Written[] {
    return rows(this.element, path).map((each) => ({
      text: leadingText(each),
      span: valueSpan(each),
    }));
  }

  /** The row of the step that a tag names. */
  from(path: string, holder = this.element): Row | undefined {
    const key = foldCase(value(holder, path));
    return this.inputs.find(({ hop }) => hop.from.key === key)?.row;
  }

  has(field: Field): boolean {
    return (this.changed?.byKey ?? indexOf(this.base)).get(foldCase(field.name)) === field;
  }

  /** Records that a setting names a field. Gives that field, if there is one. */
  read(
    { text: name, span }: Written,
    { in: source, ifUnknown, isFatal = this.insistsOnFields, isMadeLater }: Reading = {},
  ): Field[] {
    if (!name || hasVariable(name)) return [];
    const own = source ? undefined : this.changed;
    const field = own
      ? (own.byKey.get(foldCase(name)) ?? own.opening?.assume(name))
      : fieldIn(source ?? this.base, name);
    if (!field && hasOtherName(source ?? this.row, name)) {
      this.open('the driver may name a column as its table does, and not by its alias');
      return this.read({ text: name, span });
    }
    const milder =
      ifUnknown ??
      (!field && isMadeLater?.(name)
        ? 'it is null here: the step only makes it further down'
        : undefined);
    const consequence: Consequence = {
      fatal: isFatal && !milder,
      effect:
        milder ??
        (isFatal ? 'the step fails on its first row' : 'the step cannot work as it is set up'),
    };
    // A step that no row reaches never looks its fields up.
    const matters = ifUnknown !== '' && this.inputs.length > 0;
    const row = source ?? (field && field.step !== this.step ? this.base : this.row);
    this.reads.push({ name, span, row, field, ifUnknown: matters ? consequence : undefined });
    return field ? [field] : [];
  }

  /** Reads the field in each row of a list. */
  readAll(list: string, tag = 'name', reading?: Reading): Field[] {
    return rows(this.element, list).flatMap((each) => this.read(this.at(tag, each), reading));
  }

  /** Appends a field, unless its name is empty. A name that is taken gets `_1`, `_2` and so on. */
  add(name: Written | string, type: string, making: Making = {}): Field[] {
    const { text, span } = typeof name === 'string' ? { text: name, span: undefined } : name;
    if (!text) return [];
    if (hasVariable(text)) return (this.open('a variable names one of its fields'), []);
    return [this.append(this.field({ text, span }, type, 'added', making))];
  }

  /** Adds a field for each row of a list. */
  addAll(list: string, nameTag = 'name', typeTag = 'type'): Field[] {
    return rows(this.element, list).flatMap((each) =>
      this.add(this.at(nameTag, each), value(each, typeTag)),
    );
  }

  /** Adds a field for each of the tags that is set. */
  addTags(types: Record<string, string>, making?: Making): void {
    for (const [tag, type] of Object.entries(types)) this.add(this.at(tag), type, making);
  }

  /** Appends a field of another row, under another name if one is given. */
  take(field: Field, name?: Written): Field {
    return this.append(this.renamed(field, name));
  }

  /** Appends all fields of another row, as a join does. */
  join(other: Row | undefined): void {
    this.merges = false;
    if (!other) return this.open('one of its inputs is missing');
    for (const field of other.fields) this.append(field);
    const [own, more] = [this.edit().opening, other.opening];
    const both =
      own &&
      more &&
      openingAt(own.step, own.reason, (name) => ({
        sources: () => [own.assume(name), more.assume(name)],
      }));
    this.edit().opening = both ?? own ?? more;
  }

  /** Gives fields a new value in their place; with a `type` or `name`, those too. */
  change(
    fields: readonly Field[],
    { type = '', name, ...making }: Making & { type?: string; name?: Written } = {},
  ): void {
    for (const field of fields) {
      const isRenamed = !!name?.text && name.text !== field.name;
      const written = isRenamed ? name : { text: field.name, span: undefined };
      const change = isRenamed ? 'renamed' : 'changed';
      this.replace(
        field,
        this.field(written, valueType(type) || field.type, change, { from: [field], ...making }),
      );
    }
  }

  drop(dropped: readonly Field[]): void {
    const gone = new Set(dropped);
    if (gone.size > 0)
      this.reset({ ...this.row, fields: this.row.fields.filter((field) => !gone.has(field)) });
  }

  /** Starts over, by default with no field. */
  reset(row: Row = NO_ROW): void {
    this.base = row;
    this.changed = undefined;
  }

  /** Says that the row may have more fields. The reason completes "… because". */
  open(reason: string, make?: Parameters<typeof openingAt>[2]): void {
    const earlier = this.edit().opening;
    this.edit().opening = earlier && !make ? earlier : openingAt(this.step, reason, make);
  }

  /** A column of the step's own table or file. */
  column(name: string, position?: number, access: 'read' | 'write' = 'read'): DatasetColumn[] {
    const datasets = (this.step.datasets?.() ?? []).filter((each) => each.access === access);
    return name ? datasets.map((dataset) => ({ dataset, column: name, position })) : [];
  }

  /** Records that the fields go into a column; without one, each into the column of its own name. */
  write(fields: readonly Field[], column?: string): void {
    for (const [index, field] of fields.entries())
      for (const target of this.column(column ?? field.name, column ? undefined : index, 'write'))
        this.writes.push({ ...target, field });
  }

  /** Records that the names of the fields become a part of what the step makes. */
  expose(fields: readonly Field[], as: string): void {
    for (const field of fields) this.exposed.push({ field, as });
  }

  /** Makes a field without putting it in the row. */
  field(
    { text: name, span }: { text: string; span?: Field['span'] },
    type: string,
    change: Field['change'],
    { from = [], expression, origins, otherName, isOfAnyCase, later }: Making = {},
  ): Field {
    const field = {
      name,
      type: valueType(type),
      step: this.step,
      span,
      change,
      expression,
      origins,
      otherName,
      isOfAnyCase,
      sources: () => from,
    };
    if (!later) return field;
    const found = lazy(later);
    return {
      ...field,
      get expression() {
        return found().expression;
      },
      get origins() {
        return found().origins;
      },
    };
  }

  renamed(field: Field, name: { text: string; span?: Field['span'] } | undefined): Field {
    return name?.text && name.text !== field.name
      ? this.field(name, field.type, 'renamed', { from: [field] })
      : field;
  }

  private replace(field: Field, other: Field): void {
    const { fields, byKey } = this.edit();
    const position = fields.indexOf(field);
    fields[position < 0 ? fields.length : position] = other;
    byKey.delete(foldCase(field.name));
    if (!byKey.has(foldCase(other.name))) byKey.set(foldCase(other.name), other);
  }

  private append(wanted: Field): Field {
    const { fields, byKey } = this.edit();
    let name = wanted.name;
    for (let number = 1; byKey.has(foldCase(name)); number++) name = `${wanted.name}_${number}`;
    const field =
      wanted.step === this.step && name !== wanted.name
        ? { ...wanted, name }
        : this.renamed(wanted, { text: name });
    fields.push(field);
    byKey.set(foldCase(name), field);
    return field;
  }

  private edit(): NonNullable<RowBuilder['changed']> {
    return (this.changed ??= {
      fields: [...this.base.fields],
      byKey: new Map(indexOf(this.base)),
      opening: this.base.opening,
    });
  }
}

/** The first row, with the names that only later ones have. Fields of one name become one. */
export function merged(step: Step, all: readonly Row[]): Row | undefined {
  const distinct = [...new Set(all)];
  if (distinct.length < 2) return distinct[0];
  const byKey = new Map<string, Set<Field>>();
  for (const field of distinct.flatMap(({ fields }) => fields))
    byKey.set(
      foldCase(field.name),
      (byKey.get(foldCase(field.name)) ?? new Set<Field>()).add(field),
    );
  const openings = [...new Set(distinct.flatMap(({ opening }) => opening ?? []))];
  const [opening] = openings;
  return {
    fields: [...byKey.values()].flatMap(([first, ...others]) => {
      if (!first || others.length === 0) return first ?? [];
      return {
        name: first.name,
        type: first.type,
        step,
        change: 'copied',
        sources: () => [first, ...others],
      };
    }),
    opening:
      opening && openings.length > 1
        ? openingAt(opening.step, opening.reason, (name) => ({
            sources: () => openings.map((each) => each.assume(name)),
          }))
        : opening,
  };
}
