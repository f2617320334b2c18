import type { Entity } from './entity.ts';
import type { Signal } from './event-queue.ts';

/** A `*` stands for the rest of a name. Both are in lower case. */
export function isMatch(name: string, pattern: string): boolean {
  const star = pattern.indexOf('*');
  return star < 0 ? name === pattern : name !== '' && name.startsWith(pattern.slice(0, star));
}

/** The entities that are in the game, by the names that they call each other. */
export class Directory {
  readonly all = new Set<Entity>();
  private readonly byName = new Map<string, Set<Entity>>();
  /** The answers for patterns and classes, which take a search. */
  private readonly searched = new Map<string, Entity[]>();

  add(entity: Entity): void {
    this.all.add(entity);
    this.byName.set(entity.name, (this.byName.get(entity.name) ?? new Set<Entity>()).add(entity));
    this.searched.clear();
  }

  remove(entity: Entity): void {
    this.all.delete(entity);
    this.byName.get(entity.name)?.delete(entity);
    this.searched.clear();
  }

  /** In any case. If no name matches, classes are tried. */
  find(target: string, { activator, sender }: Partial<Signal> = {}): Entity[] {
    const pattern = target.toLowerCase();
    if (pattern === '') return [];
    if (pattern === '!player' || pattern === '!pvsplayer') return this.find('player').filter(({ classname }) => classname === 'player');
    if (pattern.startsWith('!')) {
      const meant = pattern === '!activator' ? activator : pattern === '!self' || pattern === '!caller' ? sender : undefined;
      return meant && this.all.has(meant) ? [meant] : [];
    }
    const named = this.byName.get(pattern);
    if (named?.size) return [...named];
    const found = this.searched.get(pattern) ?? this.search(pattern);
    this.searched.set(pattern, found);
    return found;
  }

  first(target: string, signal?: Partial<Signal>): Entity | undefined {
    return this.find(target, signal)[0];
  }

  private search(pattern: string): Entity[] {
    const all = [...this.all];
    const named = all.filter(({ name }) => isMatch(name, pattern));
    return named.length > 0 ? named : all.filter(({ classname }) => isMatch(classname, pattern));
  }
}
