import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Size } from '../layout/geometry';

/** Reports the size of the element that gets the ref: at once, and after each change. */
export function useSize<Target extends Element>(
  report: (size: Size) => void,
  delayMs = 0,
): RefObject<Target | null> {
  const ref = useRef<Target | null>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return undefined;
    const measure = (): void =>
      report({ width: element.clientWidth, height: element.clientHeight });
    let timer: ReturnType<typeof setTimeout> | undefined;
    const observer = new ResizeObserver(() => {
      clearTimeout(timer);
      timer = setTimeout(measure, delayMs);
    });
    measure();
    observer.observe(element);
    return (): void => observer.disconnect();
  }, [report, delayMs]);
  return ref;
}
