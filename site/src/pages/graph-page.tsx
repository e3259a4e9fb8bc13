import type { VNode } from 'preact';
import type { GraphData } from '../../../server/src/protocol/site';
import { Frame, type Section } from './frame';

export function GraphPage({
  siteTitle,
  section,
  data,
}: {
  siteTitle: string;
  section: Section;
  data: GraphData;
}): VNode {
  return (
    <Frame siteTitle={siteTitle} title={section} section={section} root="" data={data}>
      <div id="graph" class="whole-page" />
    </Frame>
  );
}
