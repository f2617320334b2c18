// The sheet that lies over the view while a file loads, and when it cannot be shown.
import { byId } from './dom.ts';

/** The style sheet and the tests read it from the body's `data-state`. */
export type PageState = 'loading' | 'ready' | 'error';

export const pageState = (): PageState => (document.body.dataset.state ?? 'loading') as PageState;

/** `progress` is a share, or undefined if it is not known. An error has no bar. */
export function showCover(state: 'loading' | 'error', text: string, progress?: number): void {
  document.body.dataset.state = state;
  byId('message').textContent = text;
  const bar = byId<HTMLProgressElement>('progress');
  if (progress === undefined) bar.removeAttribute('value');
  else bar.value = progress;
}

export function hideCover(): void {
  document.body.dataset.state = 'ready';
}
