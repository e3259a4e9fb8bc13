import { hopsInto } from '../../../analysis/hops';
import type { DatasetUse } from '../../../model/datasets';
import { ownerOf, type Step } from '../../../model/job';
import { type JobRows, openingAt, type Row, type StepRows } from '../../../model/rows';
import { analyseSql } from '../../../sql/query';
import { lazy } from '../../../text/collections';
import type { XmlElement } from '../../../xml/element';
import { columnsAt, writesIn } from '../../queries';
import type { ResolvedType } from '../types';
import { merged, RowBuilder } from '../types/row-builder';
import { foldCase } from './names';
import { holders, rows, value } from './settings';

const ERROR_FIELDS = {
  nr_valuename: 'Integer',
  descriptions_valuename: 'String',
  fields_valuename: 'String',
  codes_valuename: 'String',
};

export function stepRows(
  step: Step,
  element: XmlElement,
  type: ResolvedType,
  job: JobRows,
  root: XmlElement,
): StepRows {
  const inputs = hopsInto(job.job, step)
    .filter(({ enabled }) => enabled)
    .map((hop) => ({
      hop,
      row: job.on(hop) ?? { fields: [], opening: openingAt(step, 'a hop comes from no step') },
    }));
  const infoKeys = infoStepsOf(element, type);
  const main = inputs.filter(({ hop }) => !infoKeys.includes(hop.from.key));
  const input = merged(
    step,
    main.map(({ row }) => row),
  );
  const builder = new RowBuilder(step, element, job, inputs, input);
  if (!input && hopsInto(job.job, step).some(({ enabled }) => !enabled))
    builder.open('the hop that would bring its rows is disabled');
  if (type.rows) {
    type.rows(builder, element);
  } else {
    builder.merges = false;
    builder.reset();
    builder.open(`what ${step.type || 'its type'} does to rows is not known`);
  }
  // Such a step is a template, whose fields are injected when it runs, or else it is unfinished.
  if (!input && !builder.mayBeEmpty && builder.row.fields.length === 0)
    builder.open('it has no input and lists no fields');
  const output = builder.row;

  const rejected = lazy((): Row => {
    const handler = rows(root, 'step_error_handling/error').find(
      (each) => foldCase(value(each, 'source_step')) === step.key,
    );
    const errors = new RowBuilder(step, handler ?? element, job, inputs, input);
    // Spoon lists only the fields about the error, but at run time the step's own come first.
    if (!input) errors.open('it rejects rows of its own making');
    errors.addTags(ERROR_FIELDS);
    return errors.row;
  });
  const withRejected = lazy(() => merged(step, [output, rejected()]));
  return {
    input: () => input,
    output(hop) {
      if (hop?.kind === 'error') return rejected();
      // A step can name the target of its error handling as a target of its own, too.
      const isBoth = job.job.errorHandlers.some(
        ({ enabled, isSupported, source, target }) =>
          enabled && isSupported && source.target === step && hop && target.key === hop.to.key,
      );
      return (isBoth && withRejected()) || ((hop && builder.special.get(hop)) ?? output);
    },
    reads: () => builder.reads,
    writes: lazy(() => [
      ...builder.writes,
      ...statementsOf(element, type).flatMap((sql) => writesIn(step, sql)),
    ]),
    consults: () => [...builder.consults, ...consultedBy(step, element, type)],
    merges: builder.merges ? main.map(({ hop }) => hop) : undefined,
    hands: builder.hands,
  };
}

/** An entry has no rows, but its SQL can still move columns. */
export function entryRows(step: Step, element: XmlElement, type: ResolvedType): StepRows {
  const none: Row = { fields: [] };
  return {
    input: () => undefined,
    output: () => none,
    reads: () => [],
    writes: lazy(() => statementsOf(element, type).flatMap((sql) => writesIn(step, sql))),
    consults: () => consultedBy(step, element, type),
  };
}

export function datasetsOf(step: Step, element: XmlElement, type: ResolvedType): DatasetUse[] {
  const connection = foldCase(value(element, 'connection').trim());
  return (type.data?.(element) ?? [])
    .filter(({ name }) => name.trim())
    .map((use) => ({
      owner: ownerOf(step),
      span: step.nameSpan,
      ...(use.kind === 'table' && { connection }),
      ...use,
    }));
}

function consultedBy(
  step: Step,
  element: XmlElement,
  type: ResolvedType,
): ReturnType<typeof columnsAt> {
  return statementsOf(element, type).flatMap((sql) => columnsAt(step, analyseSql(sql).mentions));
}

function statementsOf(element: XmlElement, { code = [] }: ResolvedType): string[] {
  return code
    .filter(({ language, when }) => language === 'sql' && (when?.(element) ?? true))
    .map(({ tag }) => value(element, tag));
}

/** Their rows are looked up in, and are no part of the step's own. */
function infoStepsOf(element: XmlElement, { steps }: ResolvedType): string[] {
  return (steps?.(element) ?? []).flatMap(({ each, tag, hopKind, when }) =>
    holders(element, each)
      .filter(
        (row) =>
          (typeof hopKind === 'function' ? hopKind(row) : hopKind) === 'lookup' &&
          (when?.(row) ?? true),
      )
      .map((row) => foldCase(value(row, tag))),
  );
}
