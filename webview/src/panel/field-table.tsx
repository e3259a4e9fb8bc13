import type { VNode } from 'preact';
import type { FieldList } from '../../../server/src/features/views';
import { isInEditor } from '../host';
import { pickedField, toggleField } from '../state/field-route';

export function FieldTable({ id, fields }: { id: string; fields: FieldList }): VNode {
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
            {fields.items.map(({ name, type, change, note }) => (
              <tr class={change}>
                <td>
                  {!isInEditor ? (
                    <span>{name}</span>
                  ) : (
                    <button
                      class="link"
                      aria-pressed={name === picked}
                      onClick={() => toggleField({ id, name })}
                    >
                      {name}
                    </button>
                  )}
                </td>
                <td>{type}</td>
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
