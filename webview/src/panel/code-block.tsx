import shell from 'highlight.js/lib/languages/bash';
import java from 'highlight.js/lib/languages/java';
import javascript from 'highlight.js/lib/languages/javascript';
import sql from 'highlight.js/lib/languages/sql';
import { createLowlight } from 'lowlight';
import type { ComponentChild, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Code } from '../../../server/src/protocol/views';

const MAX_HIGHLIGHTED_LENGTH = 50_000;

// It yields a tree and not HTML, so the file's text is never parsed as markup.
const highlighter = createLowlight({ java, javascript, shell, sql });

type Token = ReturnType<typeof highlighter.highlight>['children'][number];

export function CodeBlock({ code: { language, text } }: { code: Code }): VNode {
  const content = useMemo(
    () =>
      language === 'text' || text.length > MAX_HIGHLIGHTED_LENGTH
        ? text
        : highlighter.highlight(language, text).children.map(renderToken),
    [language, text],
  );
  return <pre>{content}</pre>;
}

function renderToken(token: Token): ComponentChild {
  if (token.type !== 'element') return token.type === 'text' ? token.value : null;
  const classes = token.properties.className as string[];
  return <span class={classes.join(' ')}>{token.children.map(renderToken)}</span>;
}
