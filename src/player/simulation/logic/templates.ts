import type { Actor } from '../../format/gameplay.ts';
import { anglesOf, combined, inverse, placedAt, ZERO, type Transform } from '../geometry.ts';
import { Entity, type Inputs } from './entity.ts';

/** The names that members of a template call each other by. */
function namesUsedWithin(members: Actor[]): Set<string> {
  const named = new Map(members.map(({ entityIndex, name = '' }) => [entityIndex, name]));
  const mentions = members.flatMap(({ wires = [], settings = {}, parent }) => [
    ...wires.flatMap(({ target, parameter = '' }) => [target, parameter]),
    ...Object.values(settings).filter((value) => typeof value === 'string'),
    named.get(parent ?? -1) ?? '',
  ]);
  const own = new Set(members.map(({ name = '' }) => name.toLowerCase()));
  return new Set(mentions.map((name) => name.toLowerCase()).filter((name) => name !== '' && own.has(name)));
}

export class Template extends Entity<{ members: number[]; renames: boolean }> {
  private readonly members = this.settings.members.flatMap((index) => this.game.actors.get(index) ?? []);
  private readonly renamed = this.settings.renames ? namesUsedWithin(this.members) : new Set<string>();

  /** The copies stand to `pose` as the members stand to the template in the map. */
  spawnAt(pose: Transform): boolean {
    const motion = combined(pose, inverse(placedAt(this.rest.origin, this.rest.angles ?? ZERO)));
    const suffix = `&${String(this.game.nextCopyNumber()).padStart(4, '0')}`;
    const rename = <Value>(name: Value): Value | string => (typeof name === 'string' && this.renamed.has(name.toLowerCase()) ? name + suffix : name);
    const copies = this.members.map((member): Actor => {
      const placed = combined(motion, placedAt(member.origin, member.angles ?? ZERO));
      const [x, y, z] = placed.origin;
      const [pitch, yaw, roll] = anglesOf(placed);
      return {
        ...member,
        name: rename(member.name),
        origin: [x, y, z],
        angles: [pitch, yaw, roll],
        settings: Object.fromEntries(Object.entries(member.settings ?? {}).map(([key, value]) => [key, rename(value)])),
        wires: member.wires?.map((wire) => ({ ...wire, target: rename(wire.target), parameter: rename(wire.parameter) })),
      };
    });
    return this.game.spawnCopies(copies);
  }

  protected inputs(): Inputs {
    return { ...super.inputs(), forcespawn: () => this.spawnAt(this.pose) && this.fire('onentityspawned', this) };
  }
}

export class Maker extends Entity<{ template: string; startsItself: boolean }> {
  start(): void {
    if (this.settings.startsItself) this.after(0, () => this.make(this));
  }

  protected inputs(): Inputs {
    return {
      ...super.inputs(),
      forcespawn: () => this.make(this),
      forcespawnatentityorigin: (signal) => this.make(this.game.entities.first(signal.value, signal)),
    };
  }

  private make(place: Entity | undefined): void {
    const template = this.game.entities.first(this.settings.template);
    const isMade = place && template instanceof Template && template.spawnAt(place.pose);
    this.fire(isMade ? 'onentityspawned' : 'onentityfailedspawn', this);
  }
}
