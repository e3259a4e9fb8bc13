import { languages, Range, type TextDocument } from 'vscode';
import { LANGUAGE_IDS } from './language-server';

const EXPORT_START = /^[^<]*(?:<[?!][^>]*>\s*)*<repository>\s*<(?:transformations|jobs)\b/i;

export function isJobDocument({ languageId, uri }: TextDocument): boolean {
  return LANGUAGE_IDS.includes(languageId) || /\.(?:ktr|kjb|item)$/i.test(uri.path);
}

/** A repository export is a plain .xml file, so only its content can give it its language. */
export async function adoptIfExport(document: TextDocument): Promise<void> {
  if (document.languageId !== 'xml') return;
  const start = document.getText(new Range(document.positionAt(0), document.positionAt(2000)));
  if (EXPORT_START.test(start)) await languages.setTextDocumentLanguage(document, 'kettle');
}
