import type { VNode } from 'preact';
import { FONTS, type TextStyle } from '../layout/text';

interface Props {
  readonly lines: readonly string[];
  readonly textStyle: TextStyle;
  readonly x: number;
  readonly top: number;
}

export function TextLines({ lines, textStyle, x, top }: Props): VNode {
  const { size, weight, lineHeight } = FONTS[textStyle];
  const baseline = top + lineHeight / 2 + size * 0.35;
  return (
    <>
      {lines.map((line, index) => (
        <text
          class={textStyle}
          x={x}
          y={baseline + index * lineHeight}
          font-size={size}
          font-weight={weight}
        >
          {line}
        </text>
      ))}
    </>
  );
}
