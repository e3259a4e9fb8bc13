// Turns elements into settings. Whatever is not listed here as noise is kept.
import { group, isEmpty, leaf, type Setting, unordered } from '../../../model/content';
import type { Job } from '../../../model/job';
import type { SettingTypes } from '../../../model/settings';
import { isSecretName } from '../../../secrets/names';
import { withDataGuarded } from '../../../secrets/settings';
import { lazy } from '../../../text/collections';
import type { Span } from '../../../text/span';
import { attribute, attributeSpan, childrenNamed, localName } from '../../../xml/attributes';
import { leadingText, spanOf, type XmlElement } from '../../../xml/element';
import { withJsonUnfolded } from '../../json-content';
import { typeOf } from '../types';
import { isPasswordType } from './context';
import { isOn, readDesign, readSettings, rowsOf, type Setting as Parameter } from './design';
import { attributeReader, pointerReader } from './pointers';
import { FILLED_BY_EDITOR } from './switches';

const anyOf = (...patterns: string[]): RegExp => new RegExp(`^(?:${patterns.join('|')})$`);

const NOISE_ELEMENT = anyOf('Signature', 'screenshots', 'uiProperties');

const NOISE_ATTRIBUTE = anyOf(
  'xmlns(?::.*)?|xmi:id|xmi:version|internalId',
  'pos[XY]|size(?:X|Y|Width|Height)|offsetLabel[XY]|screenshot|opaque',
  // How the map editor was left.
  'sizeState|minimized|activateCondensedTool|(?:activateC|c)olumnNameFilter',
  // Written on saving, but not read on loading.
  'outputId',
);

/** Only of notes and subjobs: a component may have a real setting such as FONT_SIZE. */
const LOOKS = anyOf(
  'COLLAPSED|SUBJOB_(?:COLOR|TITLE_COLOR|DISPLAYED)|SHOW_SUBJOB_TITLE',
  'NOTE(?:TXT|LABEL)?_(?:LEFT|RIGHT|CENTER|TOP|BOTTOM|COLOR|LINECOLOR|FONT)|FONT_(?:SIZE|BOLD|ITALIC)',
);

const NOISE_PARAMETER = anyOf(
  'SCREEN_OFFSET_[XY]',
  // Caches, the columns that the debugger shows, and the machine of whoever saved the job.
  'UPDATE_COMPONENTS|TRACES_CONNECTION_FILTER|JAVA_LIBRARY_PATH|CURRENT_OS',
);

/** Help texts and preview pictures. */
const NOISE_FIELD = anyOf('LABEL', 'IMAGE');

/** "name=value" for what Studio may as well leave out, or works out again. */
const DEFAULT = anyOf(
  '(?:ACTIVATE|usefulColumn|enableEmptyElement)=true',
  'START=(?:true|false)',
  '(?:contextMode|key|reject|rejectInnerJoin|innerJoin|activateExpressionFilter|lookup|loop|allInOne)=false',
  '.*:(?:SCHEMA|PROPERTY|QUERYSTORE)_TYPE=BUILT_IN',
  '(?:length|precision|originalLength)=-1',
);

/** These come and go with an edit, not with a version. */
const LEFT_OUT_BY_DEFAULT = anyOf('ACTIVATE|LABEL|COMMENT|CONDITION|SUBJOB_TITLE|.*:.*');

const UNORDERED = anyOf(
  'routinesParameter|connections|additionalField|additionalProperties|ContextType',
);

const USERS_TERMS = new Map([
  ['metadata', 'schema'],
  ['inputTables', 'input'],
  ['inputTrees', 'input'],
  ['outputTables', 'output'],
  ['outputTrees', 'output'],
  ['varTables', 'variables'],
  ['mapperTableEntries', 'column'],
  ['nodes', 'column'],
  ['children', 'node'],
  ['connections', 'mapping line'],
  ['routinesParameter', 'routine'],
  ['contextParameter', 'variable'],
]);

/** Returns a function that gives the settings in an element of this file. */
export function settingsReader(
  root: XmlElement,
  job: Job | undefined,
): (element: XmlElement) => Setting[] {
  const attributesOf = attributeReader(root);
  const resolvePointers = pointerReader(root);
  const typesOf = new Map<XmlElement, SettingTypes | undefined>(
    [root, ...childrenNamed(root, 'JobletProcess')].flatMap((process) =>
      readDesign(process).components.map((each) => [each.element, typeOf(each).settings] as const),
    ),
  );
  const queries = lazy(
    () =>
      new Map(
        job
          ?.code()
          .flatMap((code) => (code.language === 'sql' ? [[code.span.start, code.read]] : [])),
      ),
  );

  const attributeSettings = (element: XmlElement, known?: RegExp): Setting[] =>
    attributesOf(element).flatMap(([name, written]) => {
      if (NOISE_ATTRIBUTE.test(name) || known?.test(name) || DEFAULT.test(`${name}=${written}`))
        return [];
      const value = /^expression/.test(name)
        ? written.trim()
        : /^(?:xsi|xmi):type$/.test(name)
          ? written.replace(/^.*:/, '')
          : resolvePointers(element, name, written);
      const isSecret = name === 'Password' || (name === 'value' && isPasswordType(element));
      return leaf(name, value, spanOf(element)).map((setting) => guarded(setting, isSecret));
    });

  const tableCell = ({ name, value, element }: Parameter, types?: SettingTypes): Setting => {
    const children = attributeSettings(element, /^(?:elementRef|value|hexValue|id)$/);
    return guarded(typed(name, value, spanOf(element), children, types), false);
  };

  const parameter = (element: XmlElement, owner: XmlElement, types?: SettingTypes): Setting[] => {
    const [name = '', field = '', value = ''] = ['name', 'field', 'value'].map((each) =>
      attribute(element, each),
    );
    if (NOISE_PARAMETER.test(name) || NOISE_FIELD.test(field)) return [];
    if (/^(?:note|subjob)$/.test(localName(owner)) && LOOKS.test(name)) return [];
    const span = spanOf(element);
    const rows = rowsOf({ element, name, field, value }).map((row) => {
      const cells = [...row.values()];
      const settings = cells.map((cell) => tableCell(cell, types?.[name]?.cells));
      const guardedCells = name === 'INTABLE' ? withDataGuarded(settings) : settings;
      return {
        ...group('row', spanOf(cells[0]?.element ?? element), guardedCells),
        type: types?.[name],
        setsVariable: name === 'CONTEXTPARAMS',
      };
    });
    const children = [...attributeSettings(element, /^(?:name|field|value|show)$/), ...rows];
    const setting = {
      ...typed(name, value, span, children, field === 'TABLE' ? undefined : types),
      isDormant:
        (attribute(element, 'show') === 'false' && !FILLED_BY_EDITOR.test(name)) ||
        isIdleLogSetting(name, owner),
    };
    if (setting.isBlank) return [setting];
    if (name === 'PROPERTIES' && !field) return [withJsonUnfolded(setting)];
    if (field !== 'MEMO_SQL') return [guarded(setting, field === 'PASSWORD')];
    const decode = (): string =>
      queries().get(attributeSpan(element, 'value')?.start ?? 0)?.() ?? value;
    return [{ ...setting, decode }];
  };

  const childSettings = (
    element: XmlElement,
    owner: XmlElement,
    types?: SettingTypes,
  ): Setting[] => {
    const tag = localName(element);
    if (NOISE_ELEMENT.test(tag)) return [];
    if (tag === 'elementParameter') return parameter(element, owner, types);
    if (tag === 'nodeData') return settingsOf(element);
    const setting = group(USERS_TERMS.get(tag) ?? tag, spanOf(element), settingsOf(element));
    if (isEmpty(setting)) return [];
    if (tag === 'contextParameter') return [{ ...unordered(setting), setsVariable: true }];
    return [UNORDERED.test(tag) ? unordered(setting) : setting];
  };

  const settingsOf = (element: XmlElement, types = typesOf.get(element)): Setting[] =>
    withInlineRowsGuarded([
      ...attributeSettings(element),
      ...leaf(
        'text',
        element.children.length > 0 ? '' : leadingText(element).trim(),
        spanOf(element),
      ),
      ...element.children.flatMap((child) => childSettings(child, element, types)),
    ]);
  return settingsOf;
}

/** Unlike in Kettle, an empty value is not the same as none: only a missing one gets the default. */
function typed(
  name: string,
  stored: string,
  span: Span,
  children: Setting[],
  types: SettingTypes | undefined,
): Setting {
  const type = types && Object.hasOwn(types, name) ? types[name] : undefined;
  const isDefault = stored === type?.absent || DEFAULT.test(`${name}=${stored}`);
  const [filled] = leaf(name, isDefault ? '' : stored, span);
  return {
    ...(filled ?? group(name, span, [])),
    children,
    type,
    isBlank: !filled && children.length === 0 && (isDefault || !type?.absent),
    comesWithVersion:
      type?.absent === undefined && type?.kind !== 'code' && !LEFT_OUT_BY_DEFAULT.test(name),
  };
}

/** Every job names a database for its logs and its context, whether it uses one or not. */
function isIdleLogSetting(name: string, owner: XmlElement): boolean {
  if (localName(owner) !== 'parameters' || !/^DB_(?:VERSION|TYPE)/.test(name)) return false;
  const flag = name.endsWith('_CONTEXT')
    ? 'FROM_DATABASE_FLAG_IMPLICIT_CONTEXT'
    : 'ON_DATABASE_FLAG';
  return !isOn(readSettings(owner), flag);
}

/** Studio encrypts a password anew, with another result, each time it saves. */
function guarded(setting: Setting, isPassword: boolean): Setting {
  const isEncrypted =
    /^(?:enc:[\w.]+:|ENC:\[)/.test(setting.value) ||
    (isPassword && /^(?:[\w+/]{4}){2,}[\w+/]{2}[\w+/=]=$|^(?:[\w+/]{32})+$/.test(setting.value));
  if (isEncrypted) return { ...setting, secrecy: 'reencrypted' };
  return isPassword ? { ...setting, secrecy: 'secret' } : setting;
}

/** In rows that are typed in as one text, only the schema tells that a column is a secret. */
function withInlineRowsGuarded(settings: Setting[]): Setting[] {
  if (!settings.some(({ name }) => name === 'INLINECONTENT')) return settings;
  const hasSecretColumn = settings
    .filter(({ name }) => name === 'schema')
    .flatMap(({ children }) => children.flatMap((column) => column.children))
    .some(({ name, value }) => name === 'name' && isSecretName(value));
  return settings.map((setting) =>
    setting.name === 'INLINECONTENT' ? guarded(setting, hasSecretColumn) : setting,
  );
}
