import { Pencil } from 'lucide';
import type { VNode } from 'preact';
import type { Table } from '../../../server/src/protocol/views';
import type { Card, FieldList } from '../../../server/src/protocol/views';
import { renameField } from '../editing/actions';
import { isInEditor } from '../host';
import { pickedField, toggleField } from '../state/field-route';
import { edgesById, isEditable } from '../state/graph';
import { IconButton } from './icon-button';

/** The schema among the details that only lists these fields again. */
export function schemaOf({ details, fields }: Card): Table | undefined {
  const names = fields?.items.filter(({ change }) => change !== 'dropped').map(({ name }) => name);
  return details
    .filter((detail) => detail.kind === 'table')
    .find(
      ({ label, rows }) =>
        label === 'Schema' &&
        rows.length === names?.length &&
        rows.every(([name], index) => name === names[index]),
    );
}

export function FieldTable({
  id,
  fields,
  schema,
}: {
  id: string;
  fields: FieldList;
  schema?: Table;
}): VNode {
  const step = edgesById.value.get(id)?.from ?? id;
  const picked = pickedField.value?.name;
  return (
    <>
      <dt class="wide">
        Fields{' '}
        {isInEditor && fields.items.length > 0 && <small>· pick one to light up its route</small>}
      </dt>
      <dd class="wide fields">
        <table>
          <tbody>
            {fields.items.map(({ name, type, change, note }, index) => (
              <tr class={change}>
                <td>
                  {!isInEditor ? (
                    <span>{name}</span>
                  ) : (
                    <button
                      class="link"
                      aria-pressed={name === picked}
                      onClick={() => toggleField({ id, name })}
                      onKeyDown={(event) => {
                        if (event.key !== 'F2' || !isEditable.value) return;
                        event.preventDefault();
                        void renameField(step, name);
                      }}
                    >
                      {name}
                    </button>
                  )}
                  {isEditable.value && (
                    <IconButton
                      icon={Pencil}
                      label="Rename the field (F2)"
                      onClick={() => void renameField(step, name)}
                    />
                  )}
                </td>
                <td>{schema?.rows[index]?.slice(1).filter(Boolean).join(' · ') ?? type}</td>
                <td>
                  {change === 'renamed' ? 'was' : change} {note && <code>{note}</code>}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        {fields.opening && <p class="status">{fields.opening}</p>}
      </dd>
    </>
  );
}
