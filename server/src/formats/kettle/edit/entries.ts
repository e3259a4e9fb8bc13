// Lists the settings of a step: those that its type declares, and the other tags that it has.
import type { SettingList, SettingValue } from '../../../model/editor';
import type { SettingAddress } from '../../../model/settings';
import { groupBy } from '../../../text/collections';
import { leadingText, spanOf, type XmlElement } from '../../../xml/element';
import { COMMON_TAGS } from '../read/describe';
import { rows, section, setting, value } from '../read/settings';
import type { ReadStep } from '../read/steps';
import { CONDITION, conditionOf } from '../types/condition';
import { kind, type KettleSetting, type KettleSettings } from '../types/settings';

/** What a user sets of the tags that every step has. */
const OFFERED = ['description', 'distribute', 'copies', 'parallel'];

export function typesOf({ element, type }: ReadStep): KettleSettings {
  const declared = Object.entries(type.allSettings());
  const paths = declared.map(([path]) => path.toLowerCase());
  const isOwn = (path: string): boolean =>
    Object.hasOwn(type.settings ?? {}, path) ||
    !(
      COMMON_TAGS.has(path.split('/')[0]?.toLowerCase() ?? '') ||
      path.startsWith('target_step_part')
    );
  const isValue = (path: string): boolean =>
    !paths.some((other) => other.startsWith(`${path.toLowerCase()}/`)) &&
    !section(element, path)?.children.length;
  const hasCondition =
    paths.includes('compare/condition/function') || !!section(element, 'compare/condition');
  const isUndeclared = ([path]: [string, KettleSetting]): boolean =>
    // The holder of a list that is still empty is no value.
    !paths.some((other) => other.startsWith(`${path.toLowerCase()}/`)) &&
    !declared.some(
      ([other, { cells }]) =>
        `${path}/`.toLowerCase().startsWith(`${other}/`.toLowerCase()) && (cells ?? isValue(other)),
    );
  const own = [
    ...declared.filter(([path, { cells }]) => cells ?? isValue(path)),
    ...inferred([element]).filter(isUndeclared),
  ].filter(
    ([path, each]) =>
      isOwn(path) &&
      each.kind !== 'dropped' &&
      !each.isHolder &&
      !(hasCondition && /^compare\b/.test(path)),
  );
  return Object.fromEntries([
    ...(hasCondition ? [['condition', CONDITION] as const] : []),
    ...own,
    ...declared
      .filter(([path]) => OFFERED.includes(path) && !isOwn(path))
      .map(([path, each]) => [path, { ...each, isCommon: true }] as const),
  ]);
}

/** Tags that repeat are taken for a list, and so is the one group in a tag such as `<fields>`. */
function inferred(holders: readonly XmlElement[], prefix = ''): [string, KettleSetting][] {
  const children = holders.flatMap((holder) => holder.children);
  return [...groupBy(children, ({ name }) => name)].flatMap(
    ([tag, all]): [string, KettleSetting][] => {
      const path = prefix + tag;
      const isRepeated = holders.some((holder) => rows(holder, tag).length > 1);
      if (all.every((each) => each.children.length === 0)) {
        const isFlag = all.every((each) => /^[YN]$/.test(leadingText(each)));
        return [
          [
            path,
            (isFlag ? kind.flag : kind.text)(
              '',
              isRepeated ? { repeats: prefix.slice(0, -1) || tag } : {},
            ),
          ],
        ];
      }
      return isRepeated || prefix.toLowerCase().endsWith(`${tag.toLowerCase()}s/`)
        ? [[path, kind.list('', Object.fromEntries(inferred(all)))]]
        : inferred(all, `${path}/`);
    },
  );
}

export function entriesOf(
  holder: XmlElement,
  types: KettleSettings,
): (SettingValue | SettingList)[] {
  const all = Object.entries(types);
  return all.flatMap(([path, type]): SettingValue | SettingList | [] => {
    const { cells, repeats, columns, label } = type;
    if (type === CONDITION) {
      const tree = section(holder, 'compare');
      return {
        address: [path],
        type,
        stored: conditionOf(holder),
        span: tree && spanOf(tree),
      };
    }
    if (repeats) {
      const group = all.filter(([, each]) => each.repeats === repeats);
      const tags = group.map(([each]) => rows(holder, each));
      const length = Math.max(...tags.map((each) => each.length));
      const rowAt = (_: unknown, index: number): SettingValue[] =>
        group.map(([each, cell], column) => valueOf(tags[column]?.[index], [each, index], cell));
      return group[0]?.[0] === path
        ? { path, label: label && repeats, columns: group, rows: Array.from({ length }, rowAt) }
        : [];
    }
    if (!cells) return valueAt(holder, path, [], type);
    const heads = columns
      ? rows(holder, columns.list).map(
          (field) => [value(field, 'name'), kind.text(value(field, 'name'))] as const,
        )
      : Object.entries<KettleSetting>(cells).filter(
          ([, cell]) => !cell.cells && !cell.repeats && cell.kind !== 'dropped',
        );
    const cellsOf = (row: XmlElement, index: number): SettingValue[] =>
      heads.map(([tag, cell], column) =>
        columns
          ? valueOf(rows(row, columns.tag)[column], [path, index, columns.tag, column], cell)
          : valueAt(row, tag, [path, index], cell),
      );
    return {
      path,
      label: type.isReadOnly ? '' : label,
      isFixed: type.isReadOnly,
      columns: heads,
      rows: rows(holder, path).map(cellsOf),
    };
  });
}

function valueAt(
  holder: XmlElement,
  path: string,
  before: SettingAddress,
  type: KettleSetting,
): SettingValue {
  return {
    ...valueOf(
      type.overriddenBy?.(holder) ?? setting(holder, path) ?? section(holder, path),
      [...before, path],
      {
        ...type,
        absent: type.absentIn?.(holder) ?? type.absent,
      },
    ),
    isIdle: type.when && !type.when(holder),
    isPremature: !!type.follows && !value(holder, type.follows) && !value(holder, path),
  };
}

function valueOf(
  element: XmlElement | undefined,
  address: SettingAddress,
  type: KettleSetting,
): SettingValue {
  return {
    address,
    type,
    stored: element ? leadingText(element) : '',
    span: element && spanOf(element),
  };
}
