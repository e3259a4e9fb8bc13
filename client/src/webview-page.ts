import { randomUUID } from 'node:crypto';
import { Uri, type Webview } from 'vscode';

/** Holds no text from the job: that arrives in messages and only ever becomes text nodes. */
export function pageOf(webview: Webview, assets: Uri): string {
  const asset = (name: string): string =>
    webview.asWebviewUri(Uri.joinPath(assets, name)).toString();
  const nonce = randomUUID();
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${webview.cspSource}`,
    // For fetching the layout worker's script, and for starting it.
    `connect-src ${webview.cspSource}`,
    'worker-src blob:',
    // For turning the SVG into a PNG.
    'img-src data:',
  ].join('; ');
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="UTF-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Job Graph</title>
    <link rel="stylesheet" href="${asset('webview.css')}">
  </head>
  <body data-layout-worker="${asset('layout-worker.js')}">
    <script nonce="${nonce}" src="${asset('webview.js')}"></script>
  </body>
</html>`;
}
