import { CodeXml, Info, Maximize, ZoomIn, ZoomOut } from 'lucide';
import type { VNode } from 'preact';
import { addStep } from '../editing/actions';
import { EditSwitch } from '../editing/edit-switch';
import { canGrow } from '../editing/state';
import { exportPicture } from '../export';
import { isInEditor } from '../host';
import { detailsMode, showsDetails } from '../state/details';
import { graph, openedIds } from '../state/graph';
import { foundNodes, matches, searchText } from '../state/highlight';
import { type LayoutMode, layoutMode, picture } from '../state/picture';
import { revealsInXml, select, selected, wantedInView } from '../state/selection';
import { fit, zoomBy } from '../state/viewport';
import { ExploreButtons, Hits, startAt } from './explore';
import { IconButton } from './icon-button';
import { ZOOM_STEP } from './keyboard';

export function Toolbar(): VNode {
  const bounds = picture.value?.placement.bounds;
  const hasFile = !graph.value?.isProject;
  const isReview = !!graph.value?.review;
  return (
    <header class="toolbar">
      <Search />
      <select
        aria-label="Layout"
        value={layoutMode.value}
        onChange={(event) => (layoutMode.value = event.currentTarget.value as LayoutMode)}
      >
        <option value="RIGHT">Left to right</option>
        <option value="DOWN">Top down</option>
        {hasFile && <option value="SAVED">As saved</option>}
      </select>
      <EditSwitch />
      {canGrow.value && (
        <button class="button adds" aria-keyshortcuts="A" onClick={() => void addStep()}>
          Add {graph.value?.stepNoun}
        </button>
      )}
      <ExploreButtons />
      <div class="buttons">
        <IconButton icon={ZoomOut} label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)} />
        <IconButton icon={ZoomIn} label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)} />
        <IconButton icon={Maximize} label="Fit" onClick={fit} />
        {isInEditor && hasFile && !isReview && (
          <IconButton
            icon={CodeXml}
            label="Reveal the selection in the XML"
            isPressed={revealsInXml.value}
            onClick={() => (revealsInXml.value = !revealsInXml.value)}
          />
        )}
        {!isReview && (
          <IconButton
            icon={Info}
            label="Details"
            isPressed={showsDetails.value}
            onClick={() => (detailsMode.value = showsDetails.value ? 'closed' : 'open')}
          />
        )}
        {(['svg', 'png'] as const).map((format) => (
          <button
            class="text-button"
            title={`Export as ${format.toUpperCase()}`}
            aria-label={`Export as ${format.toUpperCase()}`}
            disabled={!bounds}
            onClick={() => bounds && void exportPicture(format, bounds)}
          >
            {format.toUpperCase()}
          </button>
        ))}
      </div>
    </header>
  );
}

function Search(): VNode {
  const found = foundNodes.value.map(({ id }) => id);
  const prompt = graph.value?.explores
    ? 'Find a table, file or job'
    : graph.value?.isProject
      ? 'Find a job'
      : 'Find a step';
  const position = found.indexOf(selected.value ?? '');
  const search = (text: string): void => {
    searchText.value = text;
    const [id] = matches.value;
    if (id) wantedInView.value = { id };
  };
  const goOn = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.isComposing || found.length === 0) return;
    if (openedIds.value) return startAt(found[0] ?? '');
    select(found.at(event.shiftKey ? Math.max(0, position) - 1 : (position + 1) % found.length));
  };
  return (
    <div class="search">
      <input
        type="search"
        placeholder={prompt}
        aria-label={prompt}
        value={searchText.value}
        onInput={(event) => search(event.currentTarget.value)}
        onKeyDown={goOn}
      />
      <span role="status">
        {searchText.value.trim() &&
          (position < 0 ? `${found.length} found` : `${position + 1} of ${found.length}`)}
      </span>
      <Hits />
    </div>
  );
}
