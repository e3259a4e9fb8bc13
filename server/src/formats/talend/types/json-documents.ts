// The tJSONDoc components build one document between them; each names its parent.
import { code } from '../../../model/details';
import type { Field } from '../../../model/rows';
import { type Component, raw, rowsOf } from '../read/design';
import type { Work } from '../read/work';
import {
  baseName,
  type Catalogue,
  choose,
  dataset,
  eachOf,
  firstOf,
  is,
  on,
  type Part,
  phrased,
  read,
  type Scope,
  scopeOf,
  show,
  spoken,
} from './parts';
import { building } from './sources';

const MAX_DEPTH = 50;
const memberName = choose(
  (row) => !is('USE', 'false')(row),
  firstOf('ATTRIBUTE_ALIAS', 'SCHEMA_COLUMN'),
);

function parentOf(component: Component): Component | undefined {
  return component.design.byName.get(raw(component, 'JSON_DOCUMENT'));
}

/** The members that a component and its children add, as the lines of a sketch. */
function linesOf(component: Component, depth: number): string[] {
  const children = component.design.components.filter(
    (other) =>
      other.type === 'tJSONDocOutput' &&
      other.isActive &&
      other !== component &&
      parentOf(other) === component,
  );
  const own =
    component.type === 'tJSONDocOutput'
      ? eachOf(scopeOf(component), 'COLUMN_CONFIG', memberName)
      : [];
  return [
    ...own,
    ...(depth < MAX_DEPTH ? children : []).flatMap((child) => blockOf(child, depth + 1)),
  ];
}

function blockOf(component: Component, depth: number): string[] {
  const path = read('PARENT_JSON_PATH', scopeOf(component)).replace(/^\$\.?/, '');
  const structure = raw(component, 'OUTPUT_STRUCTURE');
  const [open, close] =
    structure === 'ARRAY_OF_OBJECTS'
      ? ['[ {', '} ]']
      : structure.startsWith('ARRAY')
        ? ['[', ']']
        : ['{', '}'];
  return [
    `${path && `${path}: `}${open}  // ${component.name}`,
    ...linesOf(component, depth).map((line) => `  ${line}`),
    close,
  ];
}

const document: Part = ({ component }) => {
  let root = component;
  for (
    let steps = 0, parent = parentOf(root);
    parent && steps < MAX_DEPTH;
    steps++, parent = parentOf(root)
  )
    root = parent;
  return code('Document', 'javascript', linesOf(root, 0).join('\n'));
};

/** The columns that the tJSONDocOutput components put into the document that this one saves. */
function documentFields(work: Work): Field[] {
  const members = new Set([raw(work.component, 'JSON_DOCUMENT')]);
  const fields: Field[] = [];
  for (const name of members) {
    for (const part of work.component.design.components) {
      if (part.type !== 'tJSONDocOutput' || !part.isActive || raw(part, 'JSON_DOCUMENT') !== name)
        continue;
      members.add(part.name);
      const unused = rowsOf(part.settings.get('COLUMN_CONFIG')).filter(
        (row) => row.get('USE')?.value === 'false',
      );
      const [input] = work.inputsOf((other) => other === part);
      fields.push(
        ...(input?.fields ?? []).filter(
          (field) => !unused.some((row) => row.get('SCHEMA_COLUMN')?.value === field.name),
        ),
      );
    }
  }
  return fields;
}

const readsFile = (scope: Scope): boolean => raw(scope, 'SETUP') === 'READ_FROM_FILE';
const savedFile = choose(on('OUTPUT_AS_FILE'), 'OUTPUT_FILE_PATH');

export const JSON_DOCUMENTS: Catalogue = {
  tJSONDocOpen: {
    category: 'variable',
    summary: spoken('SETUP'),
    shows: [
      show('Starts from', spoken('SETUP')),
      show('File', choose(readsFile, 'FILENAME')),
      document,
    ],
    switches: { FILENAME: readsFile },
    dataset: dataset('file', 'read', choose(readsFile, 'FILENAME')),
  },
  tJSONDocOutput: {
    category: 'output',
    summary: phrased('at $', 'PARENT_JSON_PATH'),
    shows: [
      show('Adds to', 'JSON_DOCUMENT'),
      show('At', 'PARENT_JSON_PATH'),
      show('As', spoken('OUTPUT_STRUCTURE')),
      show(
        'Finds its parent by',
        choose(on('AUTOMATIC_PARENT_CHILD_RELATIONS'), 'PARENT_KEY_COLUMN'),
      ),
      document,
    ],
  },
  tJSONDocSave: {
    category: 'file-output',
    summary: baseName(savedFile),
    shows: [show('Saves', 'JSON_DOCUMENT'), show('File', savedFile), document],
    sources: building('JSON_OUTPUT_COLUMN', documentFields),
    written: documentFields,
    dataset: dataset('file', 'write', savedFile),
  },
};
