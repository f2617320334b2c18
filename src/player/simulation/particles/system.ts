import type { ParticleDefinition, ParticleStep } from '../../format/gameplay.ts';
import type { Impact } from '../collision/hull.ts';
import { clamp, IDENTITY, lerp, type Transform, type Vec } from '../geometry.ts';
import { INITIALIZERS } from './initializers.ts';
import { OPERATORS } from './operators.ts';
import { Particle } from './particle.ts';
import type { Change, Steps } from './steps.ts';

const DEEPEST_CHILDREN = 6;
const MOST_POINTS = 64;

/** What all systems of a map share. */
export interface ParticleWorld {
  readonly definitions: ParticleDefinition[];
  readonly random: () => number;
  readonly viewer: Vec;
  /** How many more particles and systems there may be. Whoever makes one takes from these. */
  room: { particles: number; systems: number };
  readonly canTrace: boolean;
  trace: (from: Vec, move: Vec) => Impact | undefined;
}

interface Emitter extends ParticleStep {
  start: number;
  rate: number;
  duration: number;
  count: number;
  least: number;
}

/** One running effect, with its children. */
export class ParticleSystem {
  particles: Particle[] = [];
  readonly children: ParticleSystem[] = [];
  readonly beforeEachStep: (() => void)[] = [];
  readonly random: () => number;
  /** Negative while a child waits for its start. */
  time: number;
  private isEmitting = true;
  private points: Transform[] = [];
  private earlierPoints: Transform[] = [];
  private readonly initializers: Change[];
  private readonly operators: Change[];

  constructor(
    readonly definition: ParticleDefinition,
    readonly world: ParticleWorld,
    readonly parent?: ParticleSystem,
    delay = 0,
    depth = 0,
  ) {
    this.random = world.random;
    this.time = -delay;
    world.room.systems--;
    const changesOf = (steps: ParticleStep[], table: Steps): Change[] =>
      steps.flatMap((step) => (Object.hasOwn(table, step.kind) && table[step.kind]?.(step as never, this)) || []);
    this.initializers = changesOf(definition.initializers, INITIALIZERS);
    this.operators = changesOf(definition.operators, OPERATORS);
    for (const child of depth < DEEPEST_CHILDREN ? definition.children : []) {
      if (world.room.systems > 0) this.children.push(new ParticleSystem(world.definitions[child.system], world, this, delay + child.delay, depth + 1));
    }
  }

  /** Whether it has no particles, and will make none. */
  get isFinished(): boolean {
    const isOver = ({ kind, start, duration }: Emitter): boolean =>
      kind === 'burst' ? this.time > start : kind === 'continuous' && duration > 0 && this.time > start + duration;
    const isSpent = !this.isEmitting || (this.time > 0 && (this.definition.emitters as Emitter[]).every(isOver));
    return isSpent && this.particles.length === 0 && this.children.every((child) => child.isFinished);
  }

  /** One that has not been set is where the first is. */
  point(index: number): Transform {
    return this.points[index] ?? this.points[0] ?? IDENTITY;
  }

  earlierPoint(index: number): Transform {
    return this.earlierPoints[index] ?? this.earlierPoints[0] ?? this.point(index);
  }

  setPoint(index: number, point: Transform): void {
    if (index >= 0 && index < MOST_POINTS) this.points[index] = point;
  }

  /** It makes no more particles. Those that would live for ever go at once. */
  stop(): void {
    this.isEmitting = false;
    if (!this.definition.operators.some(({ kind }) => /decay/i.test(kind))) this.keep([]);
    for (const child of this.children) child.stop();
  }

  /** Gives its room back. */
  dispose(): void {
    this.keep([]);
    this.world.room.systems++;
    for (const child of this.children) child.dispose();
  }

  step(points: Transform[], seconds: number): void {
    [this.earlierPoints, this.points] = [this.points, points.slice()];
    for (const prepare of this.beforeEachStep) prepare();
    const before = this.time;
    this.time += seconds;
    for (const particle of this.particles) particle.age += seconds;
    if (this.isEmitting) this.emit(before);
    for (const particle of this.particles) {
      particle.radiusScale = particle.alphaScale = 1;
      particle.shownColor = particle.color;
      for (const change of this.operators) change(particle, seconds);
    }
    if (this.particles.some(({ isDead }) => isDead)) this.keep(this.particles.filter(({ isDead }) => !isDead));
    for (const child of this.children) child.step(this.points, seconds);
  }

  private keep(particles: Particle[]): void {
    this.world.room.particles += this.particles.length - particles.length;
    this.particles = particles;
  }

  private countDue({ kind, start, rate, duration, count, least }: Emitter, before: number): number {
    if (kind === 'burst') return before <= start && start < this.time ? Math.round(least < 0 ? count : lerp(least, count, this.random())) : 0;
    if (kind === 'maintain') return this.time > start ? count - this.particles.length : 0;
    const madeBy = (time: number): number => Math.floor(rate * clamp(time - start, 0, duration || Infinity));
    return madeBy(this.time) - madeBy(before);
  }

  private emit(before: number): void {
    const { definition, world } = this;
    const initial = before <= 0 && this.time > 0 ? definition.initialParticles : 0;
    const due = (definition.emitters as Emitter[]).reduce((sum, emitter) => sum + Math.max(this.countDue(emitter, before), 0), initial);
    for (let left = Math.min(due, definition.mostParticles - this.particles.length, world.room.particles); left >= 1; left--) {
      const particle = new Particle(definition, this.point(0).origin, this.time, this.random());
      for (const change of this.initializers) if (!particle.isDead) change(particle, 0);
      if (particle.isDead) continue;
      this.particles.push(particle);
      world.room.particles--;
    }
  }
}
