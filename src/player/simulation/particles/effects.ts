// Runs the particles of a map's entities. Those that the viewer cannot see stand still, and cost nothing.
import type { ParticleDefinition } from '../../format/gameplay.ts';
import { Contents } from '../collision/body.ts';
import type { Impact } from '../collision/hull.ts';
import type { Filter } from '../collision/space.ts';
import { distance, ZERO, type Vec } from '../geometry.ts';
import { TICK } from '../logic/cues.ts';
import type { Entity } from '../logic/entity.ts';
import { Particles } from '../logic/fixtures.ts';
import type { Game } from '../logic/game.ts';
import { seededRandom } from '../random.ts';
import { ParticleSystem, type ParticleWorld } from './system.ts';

const MOST_PARTICLES = 10_000;
const MOST_SYSTEMS = 2048;
const MOST_TRACES_IN_TICK = 100;
const TICKS_BETWEEN_LOOKS = 16;

const WORLD_ONLY: Filter<Entity> = { contents: Contents.solid, accepts: () => false };

interface Source {
  entity: Particles;
  definition: ParticleDefinition;
  /** Of the entity's starts, how many have been answered. */
  starts: number;
  systems: ParticleSystem[];
  isAwake: boolean;
  wasEnabled: boolean;
}

export class ParticleEffects implements ParticleWorld {
  readonly random = seededRandom(1);
  viewer = ZERO;
  room = { particles: MOST_PARTICLES, systems: MOST_SYSTEMS };
  private readonly sources = new Set<Source>();
  private traces = 0;

  /** `canSee` tells whether anything near a point may be seen from where the viewer is. */
  constructor(
    readonly definitions: ParticleDefinition[],
    private readonly game: Game,
    private readonly canSee: (point: Vec) => boolean = () => true,
  ) {
    for (const entity of game.entities.all) this.add(entity);
  }

  get canTrace(): boolean {
    return this.traces < MOST_TRACES_IN_TICK;
  }

  trace(from: Vec, move: Vec): Impact | undefined {
    return this.traces++ < 2 * MOST_TRACES_IN_TICK ? this.game.space.ray(from, move, WORLD_ONLY) : undefined;
  }

  /** Does nothing unless the entity has particles that the file holds. */
  add(entity: Entity): void {
    if (!(entity instanceof Particles)) return;
    const definition = this.definitions.find(({ name }) => name === entity.settings.effect);
    if (definition) this.sources.add({ entity, definition, starts: 0, systems: [], isAwake: true, wasEnabled: entity.isEnabled });
  }

  /** Those to draw, children included. */
  systems(): ParticleSystem[] {
    const withChildren = (system: ParticleSystem): ParticleSystem[] => [system, ...system.children.flatMap(withChildren)];
    return [...this.sources].flatMap(({ systems, isAwake }) => (isAwake ? systems.flatMap(withChildren) : []));
  }

  tick(viewer: Vec): void {
    this.viewer = viewer;
    this.traces = 0;
    for (const source of this.sources) {
      const { entity, definition } = source;
      if ((this.game.ticks + entity.actor.entityIndex) % TICKS_BETWEEN_LOOKS === 0) {
        // The origin of a brush entity says nothing of where its volume is.
        const isVolume = entity.classname.startsWith('func_') || entity.classname === 'env_embers';
        source.isAwake = distance(viewer, entity.position) < definition.drawDistance || isVolume;
        source.isAwake &&= isVolume || this.canSee(entity.position);
      }
      this.follow(source);
    }
  }

  private follow(source: Source): void {
    const { entity, definition, isAwake } = source;
    if (source.wasEnabled && !entity.isEnabled) for (const system of source.systems) system.stop();
    source.wasEnabled = entity.isEnabled;
    if (source.starts !== entity.starts && (isAwake || source.systems.length === 0) && this.room.systems > 0) {
      source.systems.push(new ParticleSystem(definition, this));
    }
    source.starts = entity.starts;
    if (isAwake && source.systems.length > 0) {
      const points = [entity.pose, ...entity.settings.points.map((name) => (this.game.entities.first(name) ?? entity).pose)];
      for (const system of source.systems) system.step(points, TICK);
    }
    for (const system of source.systems.filter((each) => each.isFinished)) {
      system.dispose();
      source.systems.splice(source.systems.indexOf(system), 1);
    }
    if (source.systems.length === 0 && !this.game.entities.all.has(entity)) this.sources.delete(source);
  }
}
