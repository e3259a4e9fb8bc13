import { CircleX, TriangleAlert } from 'lucide';
import type { VNode } from 'preact';
import type { Detail } from '../../../server/src/protocol/views';
import type { Problem } from '../../../server/src/protocol/views';
import { Icon } from '../drawing/icon';
import { CodeBlock } from './code-block';
import { Grid } from './grid';

export function problemLine({ severity, message }: Problem): VNode {
  return (
    <p class={`problem ${severity}`}>
      <Icon icon={severity === 'error' ? CircleX : TriangleAlert} size={14} />
      {message}
    </p>
  );
}

export function detail(item: Detail): VNode {
  const width = item.kind === 'fact' ? undefined : 'wide';
  return (
    <>
      <dt class={width}>{item.label}</dt>
      <dd class={width}>
        {item.kind === 'fact' ? (
          item.value
        ) : item.kind === 'code' ? (
          <CodeBlock code={item} />
        ) : (
          <Grid table={item} />
        )}
      </dd>
    </>
  );
}
