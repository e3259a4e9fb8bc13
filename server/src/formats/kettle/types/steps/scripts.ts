import { code, type CodeLanguage } from '../../../../model/details';
import type { Field } from '../../../../model/rows';
import { leadingText, type XmlElement } from '../../../../xml/element';
import { isOn, rows, setting, value } from '../../read/settings';
import {
  choose,
  decoded,
  FIELDS,
  firstOf,
  fromField,
  joined,
  literal,
  on,
  phrased,
  read,
  shortList,
  show,
  showCode,
  showOptions,
  showTable,
  typeOf,
} from '../parts';
import { fieldIn, type RowBuilder } from '../row-builder';
import { readCode, WORDS } from '../row-parts';
import type { Catalogue, Part, StepType, Text } from '../step-type';

function codeBlocks(path: string, label: Text, language: CodeLanguage, tag: string): Part {
  return (step) =>
    rows(step, path).flatMap((row) => code(read(label, row), language, value(row, tag)));
}

function formulas(language: CodeLanguage): StepType {
  const target = firstOf('replace_field', 'field_name');
  return {
    category: 'calculate',
    summary: shortList('formula', target),
    code:
      language === 'java'
        ? [{ each: 'formula', tag: 'formula_string', language, label: target }]
        : [],
    shows: [
      codeBlocks(
        'formula',
        joined(' ', target, phrased('($)', typeOf('value_type'))),
        language,
        'formula_string',
      ),
    ],
  };
}

const scriptMoment = decoded('jsScript_type', {
  '0': 'for each row',
  '1': 'at the start',
  '2': 'at the end',
  '-1': 'helper',
});

const JAVASCRIPT: StepType = {
  summary: shortList(FIELDS, firstOf('rename', 'name')),
  code: [
    {
      each: 'jsScripts/jsScript',
      tag: 'jsScript_script',
      language: 'javascript',
      label: 'jsScript_name',
    },
    { tag: 'script', language: 'javascript' },
  ],
  shows: [
    codeBlocks(
      'jsScripts/jsScript',
      joined(', ', 'jsScript_name', scriptMoment),
      'javascript',
      'jsScript_script',
    ),
    showCode('Script', 'javascript', 'script'),
    showTable('Fields', FIELDS, {
      Name: firstOf('rename', 'name'),
      Type: typeOf('type'),
      Note: choose(on('replace'), literal('replaces the field')),
    }),
  ],
};

const JAVA_MAY_FAIL = 'the class cannot reach it';

const BRACKETED = /"[^"]*"|\[([^\]]+)\]/dg;

function formulaRows(pattern: RegExp, mustExist: boolean): StepType {
  return {
    rows(row, step) {
      for (const each of rows(step, 'formula')) {
        const from = readCode(row, setting(each, 'formula_string'), pattern, mustExist);
        const making = { from, expression: value(each, 'formula_string') };
        // A field that is replaced keeps its type, whatever the formula's is.
        if (value(each, 'replace_field'))
          row.change(row.read(row.at('replace_field', each)), making);
        else row.add(row.at('field_name', each), value(each, 'value_type'), making);
      }
    },
  };
}

/** Code can reach the layout of its rows, and add to it what no setting lists. */
function openIfExtended(row: RowBuilder, code: string): void {
  if (/\.(?:addValueMeta|addRowMeta|mergeRowMeta)\s*\(/.test(code))
    row.open('its code adds fields');
}

function script(row: RowBuilder, step: XmlElement): void {
  const scripts = [
    ...rows(step, 'jsScripts/jsScript').map((each) => setting(each, 'jsScript_script')),
    setting(step, 'script'),
  ];
  const used = [...new Set(scripts.flatMap((code) => readCode(row, code, WORDS, false)))];
  const source = scripts.map((code) => (code ? leadingText(code) : '')).join('\n');
  for (const each of rows(step, FIELDS)) {
    const [name, rename, type] = [
      row.at('name', each),
      row.at('rename', each),
      value(each, 'type'),
    ];
    const making = madeInScript(name.text, source, used);
    if (!isOn(each, 'replace')) row.add(rename.text ? rename : name, type, making);
    else
      row.change(row.read(fieldIn(row.row, name.text) || !rename.text ? name : rename), {
        ...making,
        type,
      });
  }
  openIfExtended(row, source);
}

/** One plain assignment from fields tells the sources. Anything more may use all that the script does. */
function madeInScript(
  variable: string,
  source: string,
  used: readonly Field[],
): { from: readonly Field[]; expression?: string } {
  const pattern = new RegExp(String.raw`(?<![.\w$])${variable.replace(/\W/g, '\\$&')}\b`, 'g');
  const [first, second] = source.matchAll(pattern);
  const before = source.slice(0, first?.index);
  const expression =
    first &&
    !second &&
    !before.includes('{') &&
    /^\s*=(?!=)\s*([^;\n]+);/.exec(source.slice(first.index + variable.length))?.[1];
  if (!expression) return { from: used };
  const words = new Set([...expression.matchAll(WORDS)].flatMap(([, word]) => word ?? []));
  const isAssigned = (word: string): boolean =>
    new RegExp(
      String.raw`\b${word.replace(/\$/g, '\\$&')}\s*[-+]?=(?!=)|function\s+${word.replace(/\$/g, '\\$&')}\b`,
    ).test(before);
  return {
    from: [...words].some(isAssigned) ? used : used.filter(({ name }) => words.has(name)),
    expression,
  };
}

export const SCRIPT_STEPS: Catalogue = {
  ScriptValueMod: {
    ...JAVASCRIPT,
    rows: script,
  },
  ScriptValuesMod: {
    ...JAVASCRIPT,
    rows: script,
  },
  Script: JAVASCRIPT,
  Formula: {
    ...formulas('text'),
    ...formulaRows(BRACKETED, true),
  },
  Janino: {
    ...formulas('java'),
    ...formulaRows(WORDS, false),
  },
  UserDefinedJavaClass: {
    summary: shortList(FIELDS, 'field_name'),
    code: [
      {
        each: 'definitions/definition',
        tag: 'class_source',
        language: 'java',
        label: 'class_name',
      },
    ],
    shows: [
      codeBlocks('definitions/definition', 'class_name', 'java', 'class_source'),
      showTable('Fields', FIELDS, { Name: 'field_name', Type: typeOf('field_type') }),
      showTable('Parameters', 'usage_parameters/usage_parameter', {
        Name: 'parameter_tag',
        Value: 'parameter_value',
      }),
      showOptions({ 'drops the incoming fields': 'clear_result_fields' }),
    ],
    steps: [
      {
        each: 'info_steps/info_step',
        tag: 'step_name',
        role: 'source',
        purpose: 'info step',
        hopKind: 'lookup',
        label: firstOf('step_tag'),
        ifUnknown: JAVA_MAY_FAIL,
        ifUnconnected: JAVA_MAY_FAIL,
      },
      {
        each: 'target_steps/target_step',
        tag: 'step_name',
        role: 'target',
        purpose: 'target step',
        label: firstOf('step_tag'),
        ifUnknown: JAVA_MAY_FAIL,
        ifUnconnected: JAVA_MAY_FAIL,
      },
    ],
    rows(row, step) {
      const code = rows(step, 'definitions/definition')
        .map((each) => value(each, 'class_source'))
        .join();
      const from = row.row.fields.filter(({ name }) => code.includes(`"${name}"`));
      row.merges = false;
      if (isOn(step, 'clear_result_fields')) row.reset();
      if (row.row.fields.length + rows(step, FIELDS).length === 0)
        row.open('its Java makes the rows');
      for (const each of rows(step, FIELDS))
        row.add(row.at('field_name', each), value(each, 'field_type'), { from });
      openIfExtended(row, code);
    },
  },
  ExecProcess: {
    category: 'script',
    summary: fromField('processfield'),
    shows: [
      show('Command', fromField('processfield')),
      show('Adds', joined(', ', 'resultfieldname', 'errorfieldname', 'exitvaluefieldname')),
      showOptions({ 'fails when the command fails': 'failwhennotsuccess' }),
    ],
    rows(row, step) {
      const from = row.read(row.at('processfield'));
      if (isOn(step, 'argumentsInFields'))
        from.push(...row.readAll('argumentFields/argumentField', 'argumentFieldName'));
      row.addTags(
        { resultfieldname: 'String', errorfieldname: 'String', exitvaluefieldname: 'Integer' },
        { from },
      );
    },
  },
};
