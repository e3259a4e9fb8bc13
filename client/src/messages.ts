// Text from files, as the editor's own widgets must get it.
import { type Uri, window } from 'vscode';

/** A repository's own config can make Git run any program. */
export const NEEDS_TRUST = 'This runs Git, so it needs a workspace that you trust.';

/** In a label, "$(name)" would become an icon. */
export function plainLabel(text: string): string {
  return text.replaceAll('$(', '\\$(');
}

export function fileNameOf({ path }: Uri): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function showFailure(error: unknown): undefined {
  const message = error instanceof Error ? error.message : String(error);
  void window.showErrorMessage(`ETL Lens: ${inert(message)}`);
}

/** A message can hold Markdown links, even ones that run commands. */
export function inert(text: string): string {
  return text.replaceAll('](', '] (');
}

export function linkTo(uri: Uri): string {
  const address = uri.toString().replaceAll('(', '%28').replaceAll(')', '%29');
  return `[${fileNameOf(uri).replace(/[[\]]/g, '_')}](${address})`;
}

/** The first paragraph is the question, and the first choice is the default. */
export function ask(text: string, choices: readonly string[]): Thenable<string | undefined> {
  const [question = '', ...reasons] = text.split('\n\n');
  return window.showWarningMessage(
    question,
    { modal: true, detail: reasons.join('\n\n') },
    ...choices,
  );
}
