import type { VNode } from 'preact';
import type { Table } from '../../../server/src/protocol/views';

const MAX_ROWS = 1000;

export function Grid({ table: { columns, rows } }: { table: Table }): VNode {
  return (
    <table>
      {rows.length > MAX_ROWS && (
        <caption>
          The first {MAX_ROWS} of {rows.length} rows
        </caption>
      )}
      <thead>
        <tr>
          {columns.map((column) => (
            <th>{column}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.slice(0, MAX_ROWS).map((row) => (
          <tr>
            {row.map((cell) => (
              <td>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
