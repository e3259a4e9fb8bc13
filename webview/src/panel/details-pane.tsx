import { X } from 'lucide';
import type { VNode } from 'preact';
import { type Link, type LinkGroup, VIEW_TITLES } from '../../../server/src/protocol/views';
import { FormView, problemsInForm } from '../editing/form';
import { form } from '../editing/state';
import { send } from '../host';
import { card, detailsMode, detailsShare, isDetailsSized } from '../state/details';
import { edgesById, graph, isEditable, nodesById } from '../state/graph';
import { idsOf, select } from '../state/selection';
import { openSheet } from '../state/sheet';
import { detail, problemLine } from './detail';
import { ExploreLinks } from './explore';
import { FieldTable, schemaOf } from './field-table';
import { IconButton } from './icon-button';

export function DetailsPane(): VNode {
  const { id, visit, content } = card.value ?? {};
  const owner = id ? (nodesById.value.get(id) ?? edgesById.value.get(id)) : graph.value;
  const schema = content ? schemaOf(content) : undefined;
  const ownForm = isEditable.value && form.value?.visit === visit ? form.value?.content : undefined;
  const placed = new Set(ownForm ? problemsInForm(ownForm).map(({ message }) => message) : []);
  const step = idsOf(id).find((each) => nodesById.value.has(each));
  const details = content?.details.filter((each) => each !== schema).map(detail);
  // The form has the same settings.
  const isFolded = !!step && isEditable.value;
  const close = (): void => {
    detailsMode.value = 'auto';
    select(undefined);
  };
  return (
    <aside
      class={isDetailsSized.value ? 'details' : 'details fits-content'}
      aria-label="Details"
      key={visit}
      tabindex={0}
      style={{ '--share': `${detailsShare.value}%` }}
    >
      <header>
        <h2>
          {content?.title} <small>{content?.subtitle}</small>
        </h2>
        <IconButton icon={X} label="Close the details" onClick={close} />
      </header>
      {content === null && <p>This part of the file cannot be read at the moment.</p>}
      {content?.description && <p class="description">{content.description}</p>}
      {content?.status && <p class={content.isIdle ? 'status idle' : 'status'}>{content.status}</p>}
      {owner?.problems.filter(({ message }) => !placed.has(message)).map(problemLine)}
      {id && <ExploreLinks id={id} />}
      {id && !!content?.views?.length && (
        <p class="views">
          {content.views.map((view) => (
            <button class="link" onClick={() => openSheet(id, view)}>
              {VIEW_TITLES[view]}
            </button>
          ))}
        </p>
      )}
      {ownForm && <FormView form={ownForm} step={step} />}
      <dl>
        {content?.links.map(linkGroup)}
        {!isFolded && details}
        {id && content?.fields && <FieldTable id={id} fields={content.fields} schema={schema} />}
      </dl>
      {isFolded && !!details?.length && (
        <details>
          <summary>Summary</summary>
          <dl>{details}</dl>
        </details>
      )}
    </aside>
  );
}

function linkGroup({ label, links }: LinkGroup): VNode {
  const link = ({ text, note, id, target }: Link): VNode => (
    <span class="step-link">
      {(id ?? target) ? (
        <button class="link" onClick={() => (target ? send({ type: 'open', target }) : select(id))}>
          {text}
        </button>
      ) : (
        text
      )}
      {note && <small> {note}</small>}
    </span>
  );
  return (
    <>
      <dt>{label}</dt>
      <dd>{links.map(link)}</dd>
    </>
  );
}
