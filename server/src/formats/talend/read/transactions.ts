import type { Transaction } from '../../../model/demands';
import type { Reference, Step } from '../../../model/job';
import { groupBy } from '../../../text/collections';
import { withoutComments } from '../../sql-captions';
import { traitsOf, typeOf } from '../types';
import { type Component, type Design, isOn, raw, spanOfSetting } from './design';
import { readable } from './java';

export function readTransactions(
  design: Design,
  stepOf: ReadonlyMap<Component, Step>,
  references: readonly Reference[],
): Transaction[] {
  const uses = groupBy(
    references.filter(({ symbol, owner }) => symbol === 'step' && owner && !owner.idle),
    ({ target }) => target,
  );
  return [...stepOf].flatMap(([component, opener]): Transaction[] => {
    const switchName = transactionSwitch(component);
    if (!switchName || opener.idle) return [];
    const all = uses.get(opener) ?? [];
    const users = all.flatMap(({ owner, purpose }) => {
      const user = design.byName.get(owner?.name ?? '');
      return owner && user && purpose === 'connection' ? [{ owner, user }] : [];
    });
    return [
      {
        opener,
        reason:
          switchName === 'IS_TRANSACTED' ? 'opens a transacted session' : 'has auto-commit off',
        span: spanOfSetting(
          component,
          component.settings.has(switchName) ? switchName : 'UNIQUE_NAME',
        ),
        writers: users.filter(({ user }) => writes(user)).map(({ owner }) => owner),
        mayBeCommitted:
          design.isPartial ||
          isOn(component, 'USE_SHARED_CONNECTION') ||
          isOn(component, 'SPECIFY_DATASOURCE_ALIAS') ||
          all.some(({ purpose }) => purpose === 'JDBC connection') ||
          users.some(({ user }) => mayCommit(user)),
      },
    ];
  });
}

/** The setting that makes the connection a transaction, if it is one. */
function transactionSwitch(component: Component): string | undefined {
  const { type } = component;
  const own = typeOf(component).transactionSwitch;
  if (own) return isOn(component, own) ? own : undefined;
  const hasCommit =
    type.endsWith('Connection') &&
    traitsOf(type.replace(/Connection$/, 'Commit'))?.family === 'Databases';
  // tJDBCConnection can leave it to the driver, whose default is to commit.
  const isLeftToDriver = raw(component, 'IS_USE_AUTO_COMMIT') === 'false';
  return hasCommit && !isLeftToDriver && !isOn(component, 'AUTO_COMMIT')
    ? 'AUTO_COMMIT'
    : undefined;
}

function writes(user: Component): boolean {
  if (/(?:Output|SCD|SCDELT|BulkExec)$/.test(user.type)) return true;
  return (
    user.type.endsWith('Row') &&
    /(?:^|[;)])\s*(?:insert|update|delete|merge|replace)\b(?!\()/i.test(statementsOf(user))
  );
}

/** A procedure or a custom component may commit without our seeing it. */
function mayCommit(user: Component): boolean {
  return (
    /(?:Commit|SP)$/.test(user.type) ||
    !traitsOf(user.type) ||
    /(?:^|[;{])\s*(?:commit|call|exec|execute|begin|\$\{)/i.test(statementsOf(user))
  );
}

function statementsOf(user: Component): string {
  return withoutComments(readable(raw(user, 'QUERY')).replace(/'[^'\n]*'/g, "''"));
}
