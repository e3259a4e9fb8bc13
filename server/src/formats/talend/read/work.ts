// One component's view of the rows around it.
import { hopsInto } from '../../../analysis/hops';
import type { DatasetColumn } from '../../../model/datasets';
import type { Hop, Step } from '../../../model/job';
import type { Field, FieldRead, JobRows, Row } from '../../../model/rows';
import { cached, groupBy, lazy, perObject, uniqueBy } from '../../../text/collections';
import { attribute, childrenNamed } from '../../../xml/attributes';
import type { XmlElement } from '../../../xml/element';
import {
  type Component,
  type Design,
  type Row as Cells,
  rowsOf,
  type Setting,
  spanAt,
} from './design';
import { type CodeRead, declaredIn, fieldIn, readsIn, type Rows } from './expression-reads';
import { type Expression, expressionsOf } from './expressions';
import { ownSchema } from './schemas';
import { useOf } from './switches';

export interface Making {
  readonly from?: readonly Field[];
  readonly expression?: string;
  readonly origins?: readonly DatasetColumn[];
}

const linksOf = perObject(
  ({ job }: JobRows) =>
    new Map(
      (job.values ?? []).flatMap(({ symbol, name, owner }) =>
        symbol === 'link' && !('symbol' in owner) ? [[name, owner] as const] : [],
      ),
    ),
);

/** A key stands as a field between what sets it and what reads it, so that no chain of keys needs recursion. */
const keysOf = perObject((rows: JobRows): Map<string, Field[]> => {
  const { values = [], references } = rows.job;
  const setters = [
    ...values,
    ...references.filter((each) => each.symbol === 'key' && each.isDefinition),
  ].flatMap(({ symbol, name, span, owner }): Field[] =>
    symbol === 'key' && owner && 'symbol' in owner
      ? [
          {
            name,
            type: '',
            step: owner,
            span,
            change: 'added',
            sources: lazy(() => rows.of(owner).keys?.(name) ?? []),
          },
        ]
      : [],
  );
  return groupBy(
    uniqueBy(setters, ({ name, step }) => `${step.id} ${name}`),
    ({ name }) => name,
  );
});

/** Java in one component can declare a variable for all that follow. */
const variablesOf = perObject(
  ({ components }: Design) =>
    new Set(
      components
        .flatMap(({ settings }) => [...settings.values()])
        .filter(({ field }) => field === 'MEMO_JAVA')
        .flatMap(({ value }) => declaredIn(value)),
    ),
);

/** What a column is to the fields that it is made from. */
export function changeOf(
  name: string,
  sources: readonly Field[],
  expression = '',
): Field['change'] {
  const isPlain = !expression || /^[\p{L}\p{N}_$]+\.[\p{L}\p{N}_$]+$/u.test(expression);
  if (sources.length === 0) return 'added';
  if (sources.every((source) => source.name === name)) return isPlain ? 'copied' : 'changed';
  return isPlain && sources.length === 1 ? 'renamed' : 'added';
}

const stepsOf = perObject(
  ({ job }: JobRows) => new Map(job.steps.toReversed().map((step) => [step.name, step])),
);

export class Work {
  readonly cellReads: FieldRead[] = [];
  /** The rows of its own that only it can name, such as `Var`. */
  readonly localRows = new Map<string, () => Row>();
  private readonly codeReads = new Map<Expression, CodeRead[]>();
  private readonly incoming: readonly Hop[];
  private readonly expressions = lazy(() => expressionsOf(this.component, this.step));
  private readonly byElement = lazy(
    () => new Map(this.expressions().map((each) => [each.element, each])),
  );

  constructor(
    readonly component: Component,
    readonly step: Step,
    readonly job: JobRows,
  ) {
    const all = hopsInto(job.job, step).filter(({ columns }) => columns);
    this.incoming = step.idle ? all : all.filter(({ enabled }) => enabled);
  }

  /** The rows of its main inputs, of which only a merge has several. */
  get inputs(): Row[] {
    return this.incoming
      .filter(({ kind }) => kind !== 'lookup')
      .flatMap((hop) => this.job.on(hop) ?? []);
  }

  get input(): Row | undefined {
    return this.inputs[0];
  }

  inInput(name: string): Field[] {
    return this.inputs.flatMap((row) => fieldIn(row, name) ?? []);
  }

  inputsOf(test: (component: Component) => boolean): (Row | undefined)[] {
    return this.component.design.components
      .filter((other) => other.isActive && test(other))
      .flatMap(({ name }) => stepsOf(this.job).get(name) ?? [])
      .map((step) => this.job.of(step).input());
  }

  rowNamed(name: string): Row | undefined {
    const hop = linksOf(this.job).get(name);
    return this.localRows.get(name)?.() ?? (hop && this.job.on(hop));
  }

  /** Empty when the table is switched off. */
  table(name: string): Cells[] {
    const setting = this.component.settings.get(name);
    return setting && useOf(this.component, setting) !== 'unused' ? rowsOf(setting) : [];
  }

  /** Records that a setting names a column of the input. Gives that field, if there is one. */
  read(setting: Setting | undefined, row = this.input, prefix = ''): Field[] {
    if (!setting?.value || !row) return [];
    const name = setting.value.slice(setting.value.startsWith(prefix) ? prefix.length : 0);
    const { start, end } = spanAt(setting.element);
    const field = fieldIn(row, name);
    const ifUnknown = {
      fatal: false,
      effect: 'Studio flags the setting, and the job may not compile',
    };
    this.cellReads.push({
      name,
      span: { start: start + setting.value.length - name.length, end },
      row,
      field,
      ifUnknown,
    });
    return field ? [field] : [];
  }

  /** A lookup's column is saved with the name of its link in front. */
  readLookup(setting: Setting | undefined): Field[] {
    const hop = this.incoming.find(({ kind }) => kind === 'lookup');
    const row = hop && this.job.on(hop);
    return row ? this.read(setting, row, `${hop.label}.`) : [];
  }

  /** The reads in the expression that an element holds. */
  readsAt(element: XmlElement): CodeRead[] {
    const expression = this.byElement().get(element);
    return expression ? this.readsOf(expression) : [];
  }

  computed(setting: Setting | undefined): Making {
    return {
      from: setting && this.readsAt(setting.element).flatMap(({ field }) => field ?? []),
      expression: setting?.value.trim(),
    };
  }

  scripts(): { code: string; reads: CodeRead[] }[] {
    return this.expressions().map((expression) => ({
      code: expression.code,
      reads: this.readsOf(expression),
    }));
  }

  nameInDatabase(name: string): string {
    return this.databaseNames().get(name) || name;
  }

  private readonly databaseNames = lazy(
    () =>
      new Map(
        childrenNamed(ownSchema(this.component), 'column').map((each) => [
          attribute(each, 'name'),
          attribute(each, 'originalDbColumnName'),
        ]),
      ),
  );

  private readsOf(expression: Expression): CodeRead[] {
    return cached(this.codeReads, expression, () => readsIn(expression, this.rows));
  }

  private readonly rows: Rows = {
    named: (name) => this.rowNamed(name),
    looksLikeLink: (name) => /^row\d+$/.test(name) && !this.component.design.isPartial,
    isVariable: (name) => variablesOf(this.component.design).has(name),
    behindKey: (key) => keysOf(this.job).get(key) ?? [],
  };
}
