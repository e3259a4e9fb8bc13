// The entry of dist/render.js, which draws in Node what the webview draws in the editor.
import type { Renderer } from '../../server/src/protocol/site';
import * as files from './files';
import * as svg from './svg';

export const svgOf: Renderer['svgOf'] = svg.svgOf;
export const filesOf: Renderer['filesOf'] = files.filesOf;
export const pagesOf: Renderer['pagesOf'] = files.pagesOf;
