import type { VNode } from 'preact';
import type { Link, LinkGroup } from '../../../server/src/protocol/views';

/** From a page in a folder. */
export const ROOT = '../';

/** `anchors` has the places of the page's own steps. */
export function linkGroup(
  { label, links }: LinkGroup,
  anchors?: ReadonlyMap<string, string>,
): VNode {
  const link = ({ text, note, id, target }: Link): VNode => {
    const address = target ? ROOT + target.path : id && `#${anchors?.get(id)}`;
    return (
      <span class="step-link">
        {address ? <a href={address}>{text}</a> : text}
        {note && <small> {note}</small>}
      </span>
    );
  };
  return (
    <>
      <dt>{label}</dt>
      <dd>{links.map(link)}</dd>
    </>
  );
}
