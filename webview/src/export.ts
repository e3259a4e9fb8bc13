import { send } from './host';
import { type Box, grown } from './layout/geometry';
import type { ExportFormat } from './protocol';

const SVG_NAMESPACE = 'http://www.w3.org/2000/svg';

/** Written as attributes, with their defaults, because few viewers understand CSS variables. */
const PAINT = {
  fill: '',
  'fill-opacity': '1',
  stroke: 'none',
  'stroke-width': '1px',
  'stroke-opacity': '1',
  'stroke-dasharray': 'none',
  'stroke-linecap': 'butt',
  'stroke-linejoin': 'miter',
};

const PIXEL_RATIO = 2;
// Browsers refuse larger canvases.
const MAX_SIDE = 16_000;
const MAX_AREA = 64_000_000;

/** Exports the whole picture as it looks now, with its theme and highlights. */
export async function exportPicture(format: ExportFormat, bounds: Box): Promise<void> {
  try {
    const area = grown(bounds, 24);
    const svg = await dataUrlOf(new Blob([standaloneSvg(area)], { type: 'image/svg+xml' }));
    const url = format === 'svg' ? svg : await rasterize(svg, area);
    send({ type: 'export', format, base64: url.slice(url.indexOf(',') + 1) });
  } catch (error) {
    send({ type: 'failure', message: `The graph could not be exported: ${String(error)}` });
  }
}

function standaloneSvg({ x, y, width, height }: Box): string {
  const live = document.querySelector('.picture');
  if (!live) throw new Error('there is no picture');
  const copy = live.cloneNode(true) as Element;
  const controls = copy.querySelectorAll('.port');
  const copies = copy.querySelectorAll('*');
  live.querySelectorAll('*').forEach((element, index) => freezeStyle(element, copies.item(index)));
  for (const control of controls) control.remove();

  const { backgroundColor, fontFamily } = getComputedStyle(document.body);
  const svg = createElement('svg', {
    viewBox: `${x} ${y} ${width} ${height}`,
    width,
    height,
    'font-family': fontFamily,
  });
  svg.append(createElement('rect', { x, y, width, height, fill: backgroundColor }), copy);
  return new XMLSerializer().serializeToString(svg);
}

function freezeStyle(live: Element, copy: Element): void {
  const style = getComputedStyle(live);
  if (style.opacity !== '1') copy.setAttribute('opacity', style.opacity);
  if (style.textDecorationLine !== 'none')
    copy.setAttribute('text-decoration', style.textDecorationLine);
  if (live instanceof SVGGeometryElement || live instanceof SVGTextElement) {
    for (const [property, initial] of Object.entries(PAINT)) {
      const value = style.getPropertyValue(property);
      if (value !== initial) copy.setAttribute(property, value.replaceAll('px', ''));
    }
  }
  for (const attribute of ['class', 'tabindex', 'role', 'aria-label', 'aria-pressed', 'data-id']) {
    copy.removeAttribute(attribute);
  }
}

function createElement(tag: string, attributes: Record<string, string | number>): Element {
  const element = document.createElementNS(SVG_NAMESPACE, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

async function rasterize(svgUrl: string, { width, height }: Box): Promise<string> {
  const image = new Image();
  image.src = svgUrl;
  await image.decode();
  const scale = Math.min(
    PIXEL_RATIO,
    MAX_SIDE / Math.max(width, height),
    Math.sqrt(MAX_AREA / (width * height)),
  );
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return dataUrlOf(await canvas.convertToBlob({ type: 'image/png' }));
}

function dataUrlOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = (): void => resolve(reader.result as string);
    reader.onerror = (): void => reject(new Error(reader.error?.message));
    reader.readAsDataURL(blob);
  });
}
