import { isMatch } from './directory.ts';
import { Entity, type Inputs } from './entity.ts';

/** Filters may name each other in a loop. */
const DEEPEST = 4;

type Answers = Map<ActivatorFilter, boolean>[];

interface FilterSettings {
  test: 'any' | 'name' | 'class' | 'and' | 'or';
  negated: boolean;
  value?: string;
  filters?: string[];
}

export class ActivatorFilter extends Entity<FilterSettings> {
  /** `answers` holds those found so far at each depth, without which a loop of filters takes exponential time. */
  passes(activator: Entity | undefined, depth = 0, answers: Answers = []): boolean {
    const known = (answers[depth] ??= new Map());
    const answer = known.get(this) ?? this.matches(activator, depth, answers) !== this.settings.negated;
    known.set(this, answer);
    return answer;
  }

  protected inputs(): Inputs {
    return { ...super.inputs(), testactivator: ({ activator }) => this.fire(this.passes(activator) ? 'onpass' : 'onfail', activator) };
  }

  private matches(activator: Entity | undefined, depth: number, answers: Answers): boolean {
    const { test, value = '', filters = [] } = this.settings;
    const pattern = value.toLowerCase();
    if (test === 'name') return pattern === '!player' ? activator === this.game.player : isMatch(activator?.name ?? '', pattern);
    if (test === 'class') return isMatch(activator?.classname ?? '', pattern);
    if (test === 'any' || depth > DEEPEST) return true;
    const others = filters.map((name) => this.game.entities.first(name)).filter((other) => other instanceof ActivatorFilter);
    const passes = (other: ActivatorFilter): boolean => other.passes(activator, depth + 1, answers);
    return test === 'and' ? others.every(passes) : others.some(passes);
  }
}

/** GoldSrc's multisource. It is on while each entity that targets it has done so an odd number of times. */
export class AllOf extends Entity {
  private readonly waitsFor = new Set<Entity>();

  start(): void {
    for (const other of this.game.entities.all) {
      if (other.wires.some(({ target, input }) => input === 'Use' && target.toLowerCase() === this.name)) this.waitsFor.add(other);
    }
  }

  passes(): boolean {
    return this.waitsFor.size === 0;
  }

  protected inputs(): Inputs {
    return {
      ...super.inputs(),
      use: ({ sender, activator }) => {
        if (sender && !this.waitsFor.delete(sender)) this.waitsFor.add(sender);
        if (this.passes()) this.fire('ontrigger', activator);
      },
    };
  }
}

/** Whether the filter or master of that name lets `activator` set `asker` off. None lets all. */
export function isAllowedBy(name: string | undefined, asker: Entity, activator?: Entity): boolean {
  const filter = asker.game.entities.first(name ?? '');
  return !(filter instanceof ActivatorFilter || filter instanceof AllOf) || filter.passes(activator);
}
