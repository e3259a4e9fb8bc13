import { FONTS, type Measure } from './text';

const MAX_REMEMBERED = 50_000;

/** Measures with the editor's own font, so that CJK and other wide text comes out right. */
export function canvasMeasure(): Measure {
  const context = document.createElement('canvas').getContext('2d');
  const family = getComputedStyle(document.body).fontFamily;
  const widths = new Map<string, number>();
  return (text, style) => {
    const key = `${style} ${text}`;
    let width = widths.get(key);
    if (width === undefined && context) {
      context.font = `${FONTS[style].weight} ${FONTS[style].size}px ${family}`;
      width = context.measureText(text).width;
      if (widths.size > MAX_REMEMBERED) widths.clear();
      widths.set(key, width);
    }
    return width ?? 0;
  };
}
