// States the differences between two trees of settings, with their secrets masked.
import {
  type IsSecretVariable,
  isMasked,
  type Secrecy,
  secrecyOf,
  shownValue,
} from '../../analysis/diff/secrecy';
import { type Difference, identityOf, type Trail } from '../../analysis/diff/settings';
import type { Setting } from '../../model/content';
import { masked } from '../../model/secrets';
import { oneLine, quoted, shortened } from '../../text/wording';
import type { SettingChange } from './change';
import { diffOfLines } from './line-diff';

const STRICTEST_FIRST: readonly Secrecy[] = ['whole', 'literals', 'none'];

/** `asSaved` gives an old setting as it was before renames were followed in it. */
export function stateDifference(
  { kind, before, after, orders }: Difference,
  asSaved: (old: Setting) => Setting,
  isSecretVariable: IsSecretVariable,
): SettingChange {
  const [old, now] = [before.at(-1) as Setting, after.at(-1) as Setting];
  if (orders) {
    const [oldOrder, newOrder] = orders.map((order, side) =>
      order.map((row) =>
        nameInList([...(side ? after : before).slice(0, -1), row], isSecretVariable),
      ),
    );
    const isNamedByParent = after.at(-2)?.name === `${now.name}s`;
    const setting = [labelOf(after.slice(0, -1)), !isNamedByParent && masked(now.name)]
      .filter(Boolean)
      .join(' › ');
    return { kind, setting, old: oldOrder?.join(', '), new: newOrder?.join(', ') };
  }
  if (kind === 'added')
    return { kind, setting: labelOf(after), new: cellsOf(after, isSecretVariable) };
  if (kind === 'removed')
    return { kind, setting: labelOf(before), old: cellsOf(before, isSecretVariable) };

  // What is a secret in one version is one in the other, whatever it is called there.
  const secrecies = [before, after].map((trail) => secrecyOf(trail, isSecretVariable));
  const secrecy = STRICTEST_FIRST.find((each) => secrecies.includes(each)) ?? 'whole';
  const show = (value: string): string => shownValue(value, secrecy);
  const setting = labelOf(after);
  const decoded = [old, now].map((each) => each.decode?.() ?? each.value);
  const [oldText = '', newText = ''] = decoded[0] === decoded[1] ? [old.value, now.value] : decoded;
  if (secrecy !== 'whole' && /\S\s*\n\s*\S/.test(`${oldText}\0${newText}`))
    return { kind, setting, ...diffOfLines(oldText, newText, show) };

  const [oldShown, newShown] = [show(old.decode ? oldText : asSaved(old).value), show(newText)];
  if (oldShown !== newShown || !isMasked(oldShown))
    return { kind, setting, old: oldShown, new: newShown };
  const isReencrypted = [before, after].every((trail) =>
    trail.some((each) => each.secrecy === 'reencrypted'),
  );
  return { kind, setting, secret: isReencrypted ? 'may have changed' : 'changed' };
}

/** Such as `output "orders" › column "total" › expression`. */
export function labelOf(trail: Trail, numbersRows = true): string {
  const labels = trail.flatMap((setting, depth) => {
    const { name } = setting;
    // "fields › field" says it twice.
    if (depth === 0 || name === `${trail[depth + 1]?.name}s`) return [];
    const identity = identityOf(setting);
    if (identity && secrecyOf([...trail.slice(0, depth + 1), identity], () => false) === 'none')
      return `${masked(name)} ${quoted(shortened(oneLine(masked(identity.value)), 80))}`;
    const siblings = numbersRows ? trail[depth - 1]?.children : undefined;
    const alike = siblings?.filter((other) => other.name === name) ?? [];
    const isNumbered = alike.length > 1 && !setting.isUnordered && alike.includes(setting);
    return masked(name) + (isNumbered ? ` ${alike.indexOf(setting) + 1}` : '');
  });
  return labels.join(' › ');
}

/** All that a row holds, on one line. */
export function cellsOf(trail: Trail, isSecretVariable: IsSecretVariable): string {
  const row = trail.at(-1) as Setting;
  const own = row.value && shownValue(row.value, secrecyOf(trail, isSecretVariable));
  const cells = row.children
    .filter((cell) => cell !== identityOf(row))
    .map((cell) => {
      const inner = cellsOf([...trail, cell], isSecretVariable);
      return cell.children.length > 0
        ? `${labelOf([...trail, cell], false)
            .split(' › ')
            .at(-1)} (${inner})`
        : `${masked(cell.name)}: ${inner}`;
    });
  return [own, ...cells].filter(Boolean).join(', ');
}

function nameInList(trail: Trail, isSecretVariable: IsSecretVariable): string {
  const identity = identityOf(trail.at(-1) as Setting);
  return shortened(cellsOf(identity ? [...trail, identity] : trail, isSecretVariable), 60);
}
