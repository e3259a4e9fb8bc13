// What a diff and a listing call a setting, and a row on one line, with their secrets masked.
import { identityOf, type Trail } from '../../analysis/diff/settings';
import type { Setting } from '../../model/content';
import { valueInWords } from '../../model/settings';
import type { Redactor } from '../../secrets/gate';
import { secrecyOf, shownValue } from '../../secrets/settings';
import { groupBy, perObject } from '../../text/collections';
import { quoted } from '../../text/wording';

export interface Manner {
  /** With the labels that the type declares, in place of tags and stored values. */
  readonly inWords?: boolean;
  readonly skipsNumbers?: boolean;
}

/** Such as `output "orders" › column "total" › expression`. */
export function labelOf(trail: Trail, redactor: Redactor, manner: Manner = {}): string {
  const lastLabelled = manner.inWords ? trail.findLastIndex(({ type }) => type?.label) : -1;
  const labels = trail.flatMap((setting, depth) => {
    // "fields › field" says it twice.
    const isList = setting.name === `${trail[depth + 1]?.name}s` && !identityOf(setting);
    // A label says all that the tags on the way to it do.
    const isOnTheWay = depth < lastLabelled && !setting.type?.label && !identityOf(setting);
    return depth === 0 || isList || isOnTheWay
      ? []
      : ownLabelOf(trail.slice(0, depth + 1), redactor, manner);
  });
  return labels.join(' › ');
}

/** The children of a setting, without the one that its label spells out in full. */
export function childrenBesideLabel(trail: Trail, redactor: Redactor): readonly Setting[] {
  const setting = trail.at(-1) as Setting;
  const identity = identityOf(setting);
  const isInLabel =
    identity?.children.length === 0 && shownIdentityOf(trail, redactor) === identity.value;
  return setting.children.filter((child) => !child.isBlank && !(isInLabel && child === identity));
}

/** The value of a setting and its `cells`, on one line. */
export function cellsOf(
  trail: Trail,
  redactor: Redactor,
  cells: readonly Setting[] = childrenBesideLabel(trail, redactor),
  inWords = false,
): string {
  const { value, type } = trail.at(-1) as Setting;
  const own =
    value &&
    shownValue(inWords ? valueInWords(value, type) : value, secrecyOf(trail, redactor), redactor);
  const others = cells.map((cell) => {
    const inner = cellsOf([...trail, cell], redactor, undefined, inWords);
    return cell.children.length > 0
      ? ownLabelOf([...trail, cell], redactor, { inWords, skipsNumbers: true }) +
          (inner && ` (${inner})`)
      : `${nameOf(cell, inWords)}: ${inner}`;
  });
  return [own, ...others].filter(Boolean).join(', ');
}

/** From 1, among the settings of its name. Nothing for the only one, or if their order does not count. */
export function numberOf(trail: Trail): number | undefined {
  const [parent, setting] = [trail.at(-2), trail.at(-1) as Setting];
  return parent && !setting.isUnordered ? numbersIn(parent).get(setting) : undefined;
}

const numbersIn = perObject(
  ({ children }: Setting) =>
    new Map(
      [...groupBy(children, ({ name }) => name).values()]
        .filter((list) => list.length > 1)
        .flatMap((list) => list.map((setting, index) => [setting, index + 1])),
    ),
);

function ownLabelOf(trail: Trail, redactor: Redactor, { inWords, skipsNumbers }: Manner): string {
  const name = nameOf(trail.at(-1) as Setting, inWords);
  const identity = shownIdentityOf(trail, redactor);
  if (identity !== undefined) return `${name} ${quoted(identity)}`;
  const number = !skipsNumbers && numberOf(trail);
  return number ? `${name} ${number}` : name;
}

export function nameOf({ name, type }: Setting, inWords = false): string {
  return (inWords && type?.label) || name;
}

function shownIdentityOf(trail: Trail, redactor: Redactor): string | undefined {
  const identity = trail.length > 1 ? identityOf(trail.at(-1) as Setting) : undefined;
  return identity && secrecyOf([...trail, identity], redactor) === 'none'
    ? redactor.short(identity.value, 80)
    : undefined;
}
