// What all pages share. Text from files only ever enters as JSX text, which is escaped.
import type { ComponentChildren, VNode } from 'preact';
import type { GraphData } from '../../../server/src/protocol/site';

const SECTIONS = { Inventory: 'index.html', 'Call graph': 'calls.html', 'Data graph': 'data.html' };
export type Section = keyof typeof SECTIONS;

/** To a page that is opened from disk, some browsers count no other file as 'self'. */
const POLICY =
  "default-src 'none'; script-src 'self' file:; style-src 'self' file:; worker-src blob:; img-src data:; base-uri 'none'; form-action 'none'";

interface Props {
  readonly siteTitle: string;
  readonly title: string;
  readonly section?: Section;
  /** The way from this page to the site's root. */
  readonly root: string;
  readonly data?: GraphData;
  readonly children: ComponentChildren;
}

export function Frame({ siteTitle, title, section, root, data, children }: Props): VNode {
  return (
    <html lang="en">
      <head>
        <meta charset="UTF-8" />
        <meta http-equiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="generator" content="ETL Lens" />
        <title>{`${title} · ${siteTitle}`}</title>
        <link rel="icon" href="data:," />
        <link rel="stylesheet" href={`${root}assets/site.css`} />
      </head>
      <body data-root={root}>
        <header class="site-header">
          <a class="site-title" href={`${root}index.html`}>
            {siteTitle}
          </a>
          <nav>
            {Object.entries(SECTIONS).map(([name, page]) => (
              <a href={root + page} aria-current={name === section ? 'page' : undefined}>
                {name}
              </a>
            ))}
          </nav>
          <div id="search" />
        </header>
        {children}
        {data && (
          <script
            id="graph-data"
            type="application/json"
            dangerouslySetInnerHTML={{ __html: scriptSafeJson(data) }}
          />
        )}
        {data && <script defer src={`${root}assets/layout.js`} />}
        <script defer src={`${root}assets/site.js`} />
      </body>
    </html>
  );
}

/** Without a "<", nothing in it can end the script element that holds it. */
export function scriptSafeJson(value: unknown): string {
  return JSON.stringify(value).replaceAll('<', '\\u003c');
}
