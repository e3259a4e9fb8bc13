import type { VNode } from 'preact';
import { inFlowOrder } from '../../../server/src/analysis/graph';
import type { JobPage } from '../../../server/src/protocol/site';
import type { Card, GraphNode, LinkGroup } from '../../../server/src/protocol/views';
import { capitalized, counted } from '../../../server/src/text/wording';
import { CATEGORIES } from '../../../webview/src/drawing/categories';
import { Icon } from '../../../webview/src/drawing/icon';
import { detail, problemLine } from '../../../webview/src/panel/detail';
import { Frame } from './frame';
import { linkGroup, ROOT } from './links';

export function JobView({
  siteTitle,
  page: { row, links, findings, data, targets },
}: {
  siteTitle: string;
  page: JobPage;
}): VNode {
  const { graph, cards, notice } = data;
  const own = cards[''];
  const nodes = graph?.nodes ?? [];
  const noun = graph?.stepNoun ?? 'step';
  const anchors = new Map(nodes.map(({ id }, index) => [id, `step-${index + 1}`]));

  const byId = new Map(nodes.map((node) => [node.id, node]));

  const linksOf = (group: LinkGroup): VNode => linkGroup(group, anchors);
  const step = ({ id, category, problems }: GraphNode, card: Card): VNode => (
    <article id={anchors.get(id)} class="details">
      <h3>
        <span class={`hue-${CATEGORIES[category][1]}`}>
          <Icon icon={CATEGORIES[category][0]} size={16} />
        </span>
        {card.title} <small>{card.subtitle}</small>
        <a href="#graph" data-select={id}>
          Show in the graph
        </a>
      </h3>
      {card.description && <p class="description">{card.description}</p>}
      {card.isIdle && <p class="status idle">{card.status}</p>}
      {problems.map(problemLine)}
      <dl>
        {card.links.map(linksOf)}
        {card.details.map(detail)}
        {targets[id]?.map(detail)}
      </dl>
    </article>
  );
  const steps = inFlowOrder([...anchors.keys()], graph?.edges ?? []).flatMap((id) => {
    const [card, node] = [cards[id], byId.get(id)];
    return card && node && node.state !== 'ghost' ? step(node, card) : [];
  });
  const callers: LinkGroup[] =
    row.callers > 0 ? [] : [{ label: 'Called by', links: [{ text: 'Nothing in this project' }] }];

  return (
    <Frame
      siteTitle={siteTitle}
      title={row.name}
      root={ROOT}
      data={nodes.length > 0 ? data : undefined}
    >
      <main class="page">
        <h1>
          {row.name} <small>{capitalized(row.kind)}</small>
        </h1>
        <p class="lead">
          {row.file} · <a href="#steps">{counted(row.steps, noun)}</a> · complexity {row.complexity}{' '}
          · <a href="#findings">{counted(findings.length, 'finding')}</a>
        </p>
        {notice && problemLine({ severity: 'error', message: notice })}
        {nodes.length > 0 && <div id="graph" />}
        <section class="details">
          <h2>Overview</h2>
          {own?.description && <p class="description">{own.description}</p>}
          <dl>
            {[...callers, ...links].map(linksOf)}
            {own?.details.map(detail)}
          </dl>
        </section>
        <section id="findings" class="details">
          <h2>Findings</h2>
          {findings.length === 0 ? (
            <p>None.</p>
          ) : (
            <table>
              {findings.map(({ line, rule, severity, message }) => (
                <tr>
                  <td class={`${severity}s`}>
                    {capitalized(severity === 'information' ? 'note' : severity)}
                  </td>
                  <td>{message}</td>
                  <td class="aside">{rule}</td>
                  <td class="aside">line {line}</td>
                </tr>
              ))}
            </table>
          )}
        </section>
        <section id="steps">
          <h2>{capitalized(counted(0, noun).slice(2))}</h2>
          {steps.length > 0 ? steps : <p>None.</p>}
        </section>
      </main>
    </Frame>
  );
}
