import { MAX_FILE_BYTES, MAX_TAGS, TOO_LARGE } from '../text/limits';
import { findConflict } from './conflicts';
import { findWrongEncoding } from './encoding';
import type { XmlElement } from './element';
import { malformed, type SyntaxProblem } from './problem';
import { reparse } from './reparse';
import { readWellFormed } from './repeats';
import { salvage } from './salvage';
import { buildTree, MAX_DEPTH } from './tree';
import { validate } from './validate';

export interface XmlDocument {
  /** With a problem, this holds the elements that are still intact. */
  readonly root?: XmlElement;
  readonly problem?: SyntaxProblem;
}

/** Never throws. Given the document before an edit, it reads only the element that changed. */
export function parseXml(text: string, previous?: XmlDocument): XmlDocument {
  if (text.length > MAX_FILE_BYTES) return { problem: malformed(0, 0, TOO_LARGE) };
  const wrongEncoding = findWrongEncoding(text);
  const reused = previous?.root && !previous.problem && reparse(previous.root, text);
  if (reused) return { root: reused, problem: wrongEncoding };

  const notText = findNonText(text) ?? findTooManyTags(text);
  if (notText) return { problem: notText };

  const conflict = findConflict(text);
  if (conflict) return { root: rootOf(salvage(conflict.ourSide).text), problem: conflict.problem };

  const root = readWellFormed(text);
  if (root) return { root, problem: wrongEncoding };

  const invalid = validate(text);
  if (invalid) {
    const saved = salvage(text);
    return { root: rootOf(saved.text), problem: explain(text, invalid, saved.problem) };
  }
  const message = `The XML cannot be read: it nests more than ${MAX_DEPTH} deep.`;
  return { problem: malformed(0, 1, message) };
}

function findNonText(text: string): SyntaxProblem | undefined {
  if (!/\S/.test(text)) return malformed(0, 0, 'The file is empty.');
  if (text.startsWith('version https://git-lfs'))
    return malformed(
      0,
      0,
      'The file is only a pointer of Git LFS. Run "git lfs pull" to get the job.',
    );
  const nul = text.indexOf('\0');
  if (nul < 0) return undefined;
  const message = 'The file holds NUL characters: it is binary, or was read in the wrong encoding.';
  return malformed(nul, nul + 1, message);
}

function findTooManyTags(text: string): SyntaxProblem | undefined {
  let count = 0;
  for (
    let at = text.length > MAX_TAGS ? text.indexOf('<') : -1;
    at >= 0;
    at = text.indexOf('<', at + 1)
  )
    if (++count > MAX_TAGS)
      return malformed(
        0,
        0,
        `The file has more than ${MAX_TAGS / 1e6} million tags, the most that ETL Lens reads.`,
      );
  return undefined;
}

/** A broken tag says more than the validator does, unless that found a bad "&" or a DOCTYPE first. */
function explain(
  text: string,
  invalid: SyntaxProblem,
  brokenTag: SyntaxProblem | undefined,
): SyntaxProblem {
  if (!brokenTag) return invalid;
  const isSpecific = /^(?:&|<!DOCTYPE)/.test(text.slice(invalid.span.start, invalid.span.end));
  return isSpecific && invalid.span.start <= brokenTag.span.start ? invalid : brokenTag;
}

function rootOf(text: string): XmlElement | undefined {
  try {
    return buildTree(text)[0];
  } catch {
    return undefined;
  }
}
