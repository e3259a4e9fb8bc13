import { computed, signal } from '@preact/signals';
import type { VNode } from 'preact';
import type { SearchEntry } from '../../../server/src/protocol/site';
import { lazy } from '../../../server/src/text/collections';

declare global {
  interface Window {
    searchIndex?: readonly SearchEntry[];
  }
}

interface Item {
  readonly title: string;
  readonly place: string;
  readonly text: string;
  readonly address: string;
  readonly isJob: boolean;
  /** All that it can be found by, in lower case. */
  readonly haystack: string;
}

const MAX_RESULTS = 50;
const root = document.body.dataset.root ?? '';
const query = signal('');
const showsAll = signal(false);
const items = signal<readonly Item[] | undefined>(undefined);
const words = computed(() => query.value.toLowerCase().split(/\s+/).filter(Boolean));

/** Those that have the words in their name come first, and jobs before steps. */
const found = computed(() => {
  const holdsAll = (text: string): boolean => words.value.every((word) => text.includes(word));
  const rankOf = ({ title, isJob }: Item): number =>
    (title.toLowerCase() === query.value.trim().toLowerCase().split('.').at(-1)
      ? 0
      : holdsAll(title.toLowerCase())
        ? 2
        : 4) + (isJob ? 0 : 1);
  const matches =
    words.value.length > 0 ? (items.value ?? []).filter(({ haystack }) => holdsAll(haystack)) : [];
  return matches
    .map((item) => ({ item, rank: rankOf(item) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
});

/** The index is large, so only a search loads it. */
const loadIndex = lazy(() => {
  const onload = (): void => void (items.value = window.searchIndex?.flatMap(itemsOf));
  document.head.append(
    Object.assign(document.createElement('script'), { src: `${root}assets/search.js`, onload }),
  );
});

function itemsOf({ name, file, page, items: parts }: SearchEntry): Item[] {
  return parts.map(([step, text], index) => {
    const isJob = index === 0;
    const haystack = `${isJob ? `${name} ${file}` : step} ${text}`.toLowerCase();
    return {
      title: isJob ? name : step,
      place: isJob ? file : `${name} · ${file}`,
      text,
      address: root + page + (isJob ? '' : `#step-${index}`),
      isJob,
      haystack,
    };
  });
}

export function Search(): VNode {
  const count = found.value.length;
  return (
    <div class="site-search" role="search" onKeyDown={handleKey}>
      <input
        type="search"
        placeholder="Search jobs, steps, tables and SQL"
        aria-label="Search the report"
        value={query.value}
        onFocus={loadIndex}
        onInput={(event) => {
          query.value = event.currentTarget.value;
          showsAll.value = false;
        }}
      />
      {words.value.length > 0 && (
        <div class="results" tabindex={-1}>
          <p role="status">{!items.value ? 'Loading…' : `${count} found`}</p>
          {found.value
            .slice(0, showsAll.value ? count : MAX_RESULTS)
            .map(({ title, place, text, address }) => (
              <a href={address} onClick={() => setTimeout(() => (query.value = ''))}>
                <strong>{title}</strong> <small>{place}</small>
                <div>{snippetOf(text, words.value[0] ?? '')}</div>
              </a>
            ))}
          {count > MAX_RESULTS && !showsAll.value && (
            <button
              class="link"
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => (showsAll.value = true)}
            >
              Show all {count}
            </button>
          )}
        </div>
      )}
    </div>
  );
}

function snippetOf(text: string, word: string): VNode {
  const start = text.toLowerCase().indexOf(word);
  if (start < 0) return <>{text.slice(0, 120)}</>;
  return (
    <>
      {start > 30 && '…'}
      {text.slice(Math.max(0, start - 30), start)}
      <mark>{text.slice(start, start + word.length)}</mark>
      {text.slice(start + word.length, start + 120)}
    </>
  );
}

function handleKey(event: KeyboardEvent): void {
  const stops = [
    ...(event.currentTarget as Element).querySelectorAll<HTMLElement>('input, a, button'),
  ];
  const place = stops.indexOf(event.target as HTMLElement);
  if (event.key === 'ArrowDown') stops[place + 1]?.focus();
  else if (event.key === 'ArrowUp') stops[place - 1]?.focus();
  else if (event.key === 'Enter' && place === 0 && !event.isComposing) stops[1]?.click();
  else if (event.key === 'Escape') query.value = '';
  else return;
  event.preventDefault();
  event.stopPropagation();
}
