const KEYWORDS = new Set(
  `_ abstract assert boolean break byte case catch char class const continue default do double else enum
  extends false final finally float for goto if implements import instanceof int interface long native
  new null package private protected public return short static strictfp super switch synchronized
  this throw throws transient true try void volatile while`.split(/\s+/),
);

export function isIdentifier(name: string): boolean {
  return /^[\p{L}_$][\p{L}\p{Nd}_$]*$/u.test(name) && !KEYWORDS.has(name);
}

/** Rhino reserves the words of Java too. */
export function isScriptIdentifier(name: string): boolean {
  return (
    isIdentifier(name) && !/^(?:delete|debugger|export|function|in|typeof|var|with)$/.test(name)
  );
}
