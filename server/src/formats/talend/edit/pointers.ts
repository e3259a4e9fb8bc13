// A tXMLMap points into its own component by that one's place in the file.
import type { TextEdit } from '../../../text/span';
import { childrenNamed } from '../../../xml/attributes';
import type { XmlElement } from '../../../xml/element';

/** Makes the pointers of each component right for its place among those that stay. */
export function repointing(process: XmlElement, removed?: XmlElement): TextEdit[] {
  return childrenNamed(process, 'node')
    .filter((node) => node !== removed)
    .flatMap((node, place) =>
      childrenNamed(node, 'nodeData').flatMap(({ source, start, end }) =>
        [...source.slice(start, end).matchAll(/(?<=\/@node\.)\d+(?=\/@nodeData)/g)]
          .filter(([number]) => Number(number) !== place)
          .map(({ 0: number, index }) => ({
            span: { start: start + index, end: start + index + number.length },
            text: String(place),
          })),
      ),
    );
}
