// For mappers: the events as they fire, a way to send any input, and what is not handled.
import type { Settings } from '../render/settings.ts';
import { takeCensus } from '../simulation/logic/census.ts';
import type { Cue } from '../simulation/logic/cues.ts';
import type { Game } from '../simulation/logic/game.ts';
import { byId, element } from './dom.ts';

const MOST_LINES = 100;

type TracedEvent = Extract<Cue, { kind: 'event' }>;

const optionsOf = (values: Iterable<string>): HTMLOptionElement[] => [...new Set(values)].sort().map((value) => element('option', { value }));

function lineOf({ sender, output, receiver, input, value, outcome }: TracedEvent, time: number): HTMLElement {
  const from = output ? `${sender?.name || sender?.classname}.${output}` : 'you';
  const text = `${from} → ${receiver}.${input}${value && `(${value})`}${outcome === 'handled' ? '' : `: ${outcome}`}`;
  return element('li', { className: outcome === 'handled' ? '' : 'failed' }, element('time', {}, time.toFixed(2)), text);
}

export class LogicPanel {
  private game?: Game;
  private waiting: [TracedEvent, number][] = [];

  constructor(settings: Settings) {
    const [target, input, value] = ['fire-target', 'fire-input', 'fire-value'].map((id) => byId<HTMLInputElement>(id));
    const volumes = byId<HTMLInputElement>('volumes');
    volumes.onchange = () => settings.set('volumes', volumes.checked);
    target.oninput = () => byId('inputs').replaceChildren(...optionsOf(this.game?.entities.first(target.value)?.inputNames() ?? []));
    byId('fire').onsubmit = (event) => {
      event.preventDefault();
      this.game?.send(target.value.trim(), input.value.trim(), value.value);
    };
  }

  show(game: Game | undefined): void {
    this.game = game;
    this.waiting = [];
    byId('trace').replaceChildren();
    if (!game) return;
    game.isTracing = true;
    const { live, handled, unhandled } = takeCensus(game);
    byId('targets').replaceChildren(...optionsOf([...game.actors.values()].flatMap(({ name }) => name ?? [])));
    byId('census').textContent = `${handled} of ${live} connections are handled.`;
    byId('unhandled').replaceChildren(...unhandled.map(([name, count]) => element('li', {}, element('time', {}, `${count} ×`), name)));
  }

  take(cue: Cue): void {
    if (cue.kind !== 'event' || !this.game) return;
    if (this.waiting.push([cue, this.game.time]) > 2 * MOST_LINES) this.waiting.splice(0, MOST_LINES);
  }

  /** The lines wait until the panel is open. The newest comes first. */
  update(): void {
    if (byId('logic').hidden || this.waiting.length === 0) return;
    const trace = byId('trace');
    trace.prepend(...this.waiting.splice(0).slice(-MOST_LINES).reverse().map(([event, time]) => lineOf(event, time)));
    while (trace.children.length > MOST_LINES) trace.lastElementChild?.remove();
  }
}
