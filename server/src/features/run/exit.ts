// What an exit code, and the line that was printed before it, tell of a failure.
import type { Step } from '../../model/job';
import type { Frame, LoggedError } from './frames';

export function errorOfExit(
  { code, text, logLine }: { code: number; text: string; logLine: number },
  frame: Frame | undefined,
  steps: readonly Step[],
): LoggedError {
  const dying = steps.filter((step) => diesWith(step, text)).map(({ name }) => name);
  const isStep = dying.length > 0;
  return {
    subject: '',
    isStep,
    logLine,
    lines: [...(isStep ? [text] : []), `The job ended with exit code ${code}.`],
    places: frame ? (isStep ? dying : ['']).map((step) => ({ frame, step })) : [],
  };
}

function diesWith(step: Step, text: string): boolean {
  const [message] = step.category === 'abort' ? step.describe().details : [];
  return message?.kind === 'fact' && fits(text, message.value);
}

/** Whether the text can have come from a message that has computed parts. */
function fits(text: string, message: string): boolean {
  const [start = '', ...others] = message.split(/\$\{[^}]*\}/);
  return others.length === 0
    ? text === message.trim()
    : start.trim().length > 3 &&
        text.startsWith(start) &&
        others.every((part) => text.includes(part.trim()));
}
