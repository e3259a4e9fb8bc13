// Finds the Java that a job compiles.
import type { Hop, Step } from '../../../model/job';
import { attribute, childrenNamed, localName } from '../../../xml/attributes';
import { walk, type XmlElement } from '../../../xml/element';
import { type Component, type Link, rowsOf } from './design';
import { carriesRows } from './links';
import { allEntriesOf, filterOf, mapOf } from './maps';
import { useOf } from './switches';

export interface Expression {
  readonly element: XmlElement;
  readonly attributeName: string;
  readonly code: string;
  readonly owner: Step | undefined;
  /** Whether it surely is Java, and surely is compiled. Only then can a name in it be reported. */
  readonly isCertain: boolean;
  /** Words that Studio replaces by the name of a link. */
  readonly aliases?: ReadonlyMap<string, string | undefined>;
}

const JAVA_FIELDS =
  /^(?:TEXT|FILE|DIRECTORY|DBTABLE|MEMO|MEMO_SQL|MEMO_JAVA|MEMO_MESSAGE|PASSWORD|ENCODING_TYPE|OPENED_LIST)$/;
/** Text that Studio quotes itself, or copies into the job as it is. */
const NOT_JAVA =
  /^(?:INLINECONTENT|COMMENT|\w*PLAIN_TEXT|SCHEMA_COLUMN|PARAM_NAME_COLUMN|\w*_COLUMN|COLUMN|PATH|TRACE_\w+)$/;
const PROSE = /^(?:UNIQUE_NAME|LABEL|HINT|NOTE|HELP)$/;
/** Cheap to test, and true of all code that can name something. */
const MAY_HOLD_NAMES = /[\w$]\s*\./;

export function compiledExpressions(
  stepOf: ReadonlyMap<Component, Step>,
  hops: ReadonlyMap<Link, Hop>,
): Expression[] {
  return [
    ...[...stepOf].flatMap(([component, step]) => expressionsOf(component, step)),
    ...[...hops].flatMap(([link, hop]) => conditionOf(link, hop)),
  ];
}

/** All that is or may become Java, also in the job's own settings and in those that are switched off. */
export function allExpressions(
  process: XmlElement,
  stepOf: ReadonlyMap<Component, Step>,
): Expression[] {
  const owners = new Map([...stepOf].map(([{ element }, step]) => [element, step]));
  return process.children
    .filter((part) => !/^(?:context|note|subjob|Signature)$/.test(localName(part)))
    .flatMap((part) => {
      const found: Expression[] = [];
      walk(part, (element, parent) => {
        const isCell = localName(element) === 'elementValue';
        const name = attribute(element, isCell ? 'elementRef' : 'name');
        const field = attribute(isCell ? parent : element, 'field');
        const isJava = isCell
          ? mayBeJava(name, true) && attribute(element, 'hexValue') !== 'true'
          : JAVA_FIELDS.test(field) && mayBeJava(name, false) && !PROSE.test(name);
        for (const attributeName of isJava ? ['value'] : ['expression', 'expressionFilter']) {
          const code = attribute(element, attributeName);
          if (code && !isPlainText(element, code))
            found.push({ element, attributeName, code, owner: owners.get(part), isCertain: false });
        }
      });
      return found;
    });
}

function mayBeJava(name: string, isCell: boolean): boolean {
  return !NOT_JAVA.test(name) || (name === 'PATH' && !isCell) || name === 'PARAM_VALUE_COLUMN';
}

export function expressionsOf(component: Component, owner: Step): Expression[] {
  const found: Expression[] = [];
  const aliases = /^t(?:JavaRow|FilterRow)$/.test(component.type)
    ? new Map([
        ['input_row', component.inputs.find(carriesRows)?.label],
        ['output_row', component.outputs.find(carriesRows)?.label],
      ])
    : undefined;
  const add = (
    element: XmlElement,
    attributeName: string,
    code: string,
    isCertain: boolean,
  ): void => {
    if (MAY_HOLD_NAMES.test(code) && !isPlainText(element, code))
      found.push({
        element,
        attributeName,
        code,
        owner,
        aliases,
        isCertain: isCertain && !owner.idle,
      });
  };

  for (const setting of component.settings.values()) {
    const isTable =
      setting.field === 'TABLE' &&
      !/^(?:TRIM|DECODE|DATESELECT|LENGTHS|FIELD_OPTIONS)/.test(setting.name);
    if (!isTable && (!JAVA_FIELDS.test(setting.field) || !MAY_HOLD_NAMES.test(setting.value)))
      continue;
    const use = useOf(component, setting);
    if (use === 'unused') continue;
    for (const { element, name, value } of isTable
      ? rowsOf(setting).flatMap((row) => [...row.values()])
      : [setting]) {
      // Offsets into a cell that is stored as hex would not be those of its text.
      if (mayBeJava(name, isTable) && attribute(element, 'hexValue') !== 'true')
        add(element, 'value', value, use === 'used');
    }
  }

  const map = mapOf(component);
  const linked = new Set(
    [...component.inputs, ...component.outputs]
      .filter(({ isActive }) => isActive)
      .map(({ label }) => label),
  );
  for (const variable of map?.variables ?? [])
    add(variable, 'expression', attribute(variable, 'expression'), true);
  for (const table of [...(map?.inputs ?? []), ...(map?.outputs ?? [])]) {
    // An output without a link is not compiled.
    const isLinked = linked.has(attribute(table, 'name'));
    if (filterOf(table))
      add(table, 'expressionFilter', attribute(table, 'expressionFilter'), isLinked);
    for (const entry of [...allEntriesOf(table), ...childrenNamed(table, 'globalMapKeysValues')]) {
      add(entry, 'expression', attribute(entry, 'expression'), isLinked);
    }
  }
  return found;
}

function conditionOf(link: Link, hop: Hop): Expression[] {
  const condition = link.settings.get('CONDITION');
  if (!condition || (hop.kind !== 'run-if' && hop.kind !== 'case')) return [];
  const owner = hop.from.target;
  const isCertain = hop.kind === 'run-if' && hop.enabled && !owner?.idle;
  return [
    { element: condition.element, attributeName: 'value', code: condition.value, owner, isCertain },
  ];
}

/** A path or an address without quotes, in a setting that could have held Java. */
function isPlainText(element: XmlElement, code: string): boolean {
  if (/["(;]/.test(code)) return false;
  return (
    /^\s*(?:\w+:|\.{1,2}|~)?[/\\](?![/*])/.test(code) ||
    (/^(?:FILE|DIRECTORY)$/.test(attribute(element, 'field')) && /^\S*\w[/\\]\w\S*$/.test(code))
  );
}
