// Text from files, as the editor's own widgets must get it.
import { type Uri, window } from 'vscode';

/** In a label, "$(name)" would become an icon. */
export function plainLabel(text: string): string {
  return text.replaceAll('$(', '\\$(');
}

export function fileNameOf({ path }: Uri): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function showFailure(error: unknown): undefined {
  const message = error instanceof Error ? error.message : String(error);
  // A message can hold Markdown links, even ones that run commands.
  void window.showErrorMessage(`ETL Lens: ${message.replaceAll('](', '] (')}`);
}
