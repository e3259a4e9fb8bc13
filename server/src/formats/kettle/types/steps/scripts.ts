import { code, type CodeLanguage } from '../../../../model/details';
import type { Field } from '../../../../model/rows';
import { leadingText, type XmlElement } from '../../../../xml/element';
import { foldCase } from '../../read/names';
import { isOn, rows, setting, value } from '../../read/settings';
import { dataType, offIfAbsent, size, TAKES_TRUE } from '../field-settings';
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
import { scriptFlaws } from '../script-names';
import { kind, type KettleSetting, ONE_OF_ITS_CHOICES, WHOLE_NUMBER } from '../settings';
import type { Catalogue, Part, StepTag, StepType, Text } from '../step-type';

function codeBlocks(path: string, label: Text, language: CodeLanguage, tag: string): Part {
  return (step) =>
    rows(step, path).flatMap((row) => code(read(label, row), language, value(row, tag)));
}

function formulas(language: CodeLanguage): StepType {
  const target = firstOf('replace_field', 'field_name');
  const runs =
    language === 'java' ? { label: target, form: () => 'expression' as const } : undefined;
  return {
    settings: {
      formula: kind.list('Formula', {
        field_name: kind.newField('New field'),
        formula_string: kind.code('Formula', language, { runs }),
        value_type: dataType(),
        ...size('value_'),
        replace_field: kind.field('Replaces field'),
      }),
    },
    category: 'calculate',
    summary: shortList('formula', target),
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

const SCRIPT_MOMENTS = {
  '0': 'for each row',
  '1': 'at the start',
  '2': 'at the end',
  '-1': 'helper',
};

const scriptMoment = decoded('jsScript_type', SCRIPT_MOMENTS);

const JAVASCRIPT: StepType = {
  settings: {
    'jsScripts/jsScript': kind.list(
      'Script',
      {
        jsScript_name: kind.text('Name'),
        jsScript_type: kind.choice('Runs', SCRIPT_MOMENTS, WHOLE_NUMBER),
        jsScript_script: kind.code('Code', 'javascript', {
          runs: {
            label: 'jsScript_name',
            form: (row) => (value(row, 'jsScript_type') === '-1' ? undefined : 'statements'),
          },
        }),
      },
      { initialRows: [{ jsScript_name: 'Script 1' }] },
    ),
    script: kind.code('Script', 'javascript', { runs: {} }),
    [FIELDS]: kind.list('Field', {
      name: kind.newField('Name'),
      rename: kind.newField('Rename to'),
      type: dataType(),
      ...size(),
      replace: offIfAbsent('Replace the field'),
    }),
  },
  summary: shortList(FIELDS, firstOf('rename', 'name')),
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
      Variable: (field) =>
        [value(field, 'name'), ''].includes(value(field, 'rename')) ? '' : value(field, 'name'),
      Type: typeOf('type'),
      Note: choose(on('replace'), literal('replaces the field')),
    }),
  ],
};

const JAVA_MAY_FAIL = 'the class cannot reach it';

function taggedSteps(
  label: string,
  link: Pick<StepTag, 'role' | 'purpose' | 'hopKind'>,
): KettleSetting {
  return kind.list(label, {
    step_tag: kind.text('Tag'),
    step_name: kind.step('Step', {
      link: {
        ...link,
        label: firstOf('step_tag'),
        ifUnknown: JAVA_MAY_FAIL,
        ifUnconnected: JAVA_MAY_FAIL,
      },
    }),
    step_description: kind.text('Description'),
  });
}

const BRACKETED = /"[^"]*"|\[([^\]]+)\]/dg;

function formulaRows(pattern: RegExp, mustExist: boolean): StepType {
  return {
    rows(row, step) {
      const { row: input } = row;
      for (const each of rows(step, 'formula')) {
        const isLater = (name: string): boolean =>
          rows(step, 'formula').some((other) => value(other, 'field_name') === name);
        const from = readCode(row, setting(each, 'formula_string'), pattern, mustExist, {
          isMadeLater: isLater,
        });
        const making = { from, expression: value(each, 'formula_string') };
        // A field that is replaced keeps its type, whatever the formula's is.
        if (value(each, 'replace_field'))
          row.change(
            row.read(row.at('replace_field', each), {
              isFatal: true,
              in: fieldIn(input, value(each, 'replace_field')) ? undefined : input,
            }),
            making,
          );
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
    if (!isOn(each, 'replace')) {
      row.add(rename.text ? rename : name, type, making);
      continue;
    }
    // Kettle only replaces the second if there is no field like the first. An open row would yield any name.
    const isField = row.row.fields.some((field) => foldCase(field.name) === foldCase(name.text));
    row.change(row.read(isField || !rename.text ? name : rename), { ...making, type });
  }
  openIfExtended(row, source);
}

/** Without a semicolon, only a declaration or the end proves that the statement is over. */
const ASSIGNED = /^\s*=(?!=)\s*([^;\n]+?)(?:;|[ \t]*(?:\n\s*var\s|\s*$))/;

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
    ASSIGNED.exec(source.slice(first.index + variable.length))?.[1];
  if (!expression) return { from: used };
  const words = new Set([...expression.matchAll(WORDS)].flatMap(([, word]) => word ?? []));
  const isAssigned = (word: string): boolean =>
    new RegExp(
      String.raw`\b${word.replace(/\$/g, '\\$&')}\s*[-+]?=(?!=)|function\s+${word.replace(/\$/g, '\\$&')}\b`,
    ).test(before);
  // What an object gives depends on all that was done to it before.
  const isOfObject = [...words].some((word) => expression.includes(`${word}.`) && isAssigned(word));
  return {
    from: [...words].some(isAssigned) ? used : used.filter(({ name }) => words.has(name)),
    expression: isOfObject ? undefined : expression,
  };
}

const MODIFIED_JAVASCRIPT: StepType = {
  ...JAVASCRIPT,
  settings: {
    ...JAVASCRIPT.settings,
    compatible: kind.flag('Compatibility mode'),
    optimizationLevel: kind.number('Optimization level'),
  },
  shows: [...(JAVASCRIPT.shows ?? []), showOptions({ 'compatibility mode': 'compatible' })],
  behaves: ({ source, start, end }) => ({
    multiplies: /putRow|_step_|LoadScript/.test(source.slice(start, end)),
  }),
  rows: script,
  flaws: scriptFlaws,
};

export const SCRIPT_STEPS: Catalogue = {
  ScriptValueMod: MODIFIED_JAVASCRIPT,
  ScriptValuesMod: MODIFIED_JAVASCRIPT,
  // It runs whatever language its name ends in.
  Script: {
    ...JAVASCRIPT,
    settings: {
      ...JAVASCRIPT.settings,
      'jsScripts/jsScript': kind.list('Script', {
        ...JAVASCRIPT.settings?.['jsScripts/jsScript']?.cells,
        jsScript_script: kind.code('Code', 'javascript', {
          runs: { label: 'jsScript_name', form: () => undefined },
        }),
      }),
    },
  },
  Formula: {
    ...formulas('text'),
    ...formulaRows(BRACKETED, true),
  },
  Janino: {
    ...formulas('java'),
    ...formulaRows(WORDS, false),
  },
  UserDefinedJavaClass: {
    settings: {
      'definitions/definition': kind.list('Class', {
        class_name: kind.text('Name', { isNeeded: true }),
        class_type: kind.choice(
          'Role',
          {
            TRANSFORM_CLASS: 'processes the rows',
            NORMAL_CLASS: 'helper',
          },
          ONE_OF_ITS_CHOICES,
        ),
        class_source: kind.code('Code', 'java', {
          runs: { label: 'class_name', form: () => 'members' },
        }),
      }),
      [FIELDS]: kind.list('Field', {
        field_name: kind.newField('Name'),
        field_type: dataType(),
        ...size('field_'),
      }),
      clear_result_fields: kind.flag('Drop the incoming fields', TAKES_TRUE),
      'usage_parameters/usage_parameter': kind.list('Parameter', {
        parameter_tag: kind.text('Name'),
        parameter_value: kind.text('Value'),
        parameter_description: kind.text('Description'),
      }),
      'info_steps/info_step': taggedSteps('Info step', {
        role: 'source',
        purpose: 'info step',
        hopKind: 'lookup',
      }),
      'target_steps/target_step': taggedSteps('Target step', {
        role: 'target',
        purpose: 'target step',
      }),
    },
    summary: shortList(FIELDS, 'field_name'),
    shows: [
      codeBlocks('definitions/definition', 'class_name', 'java', 'class_source'),
      showTable('Fields', FIELDS, { Name: 'field_name', Type: typeOf('field_type') }),
      showTable('Parameters', 'usage_parameters/usage_parameter', {
        Name: 'parameter_tag',
        Value: 'parameter_value',
      }),
      showOptions({ 'drops the incoming fields': 'clear_result_fields' }),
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
    settings: {
      processfield: kind.field('Field with the command'),
      argumentsInFields: kind.flag('Arguments from fields'),
      'argumentFields/argumentField': kind.list('Argument', {
        argumentFieldName: kind.field('Field'),
      }),
      failwhennotsuccess: kind.flag('Fail when the command fails'),
      outputlinedelimiter: kind.text('Delimiter of output lines'),
      resultfieldname: kind.newField('Output field'),
      errorfieldname: kind.newField('Error field'),
      exitvaluefieldname: kind.newField('Exit code field'),
    },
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
