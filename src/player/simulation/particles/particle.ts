import type { ParticleDefinition } from '../../format/gameplay.ts';
import { ZERO, type Vec } from '../geometry.ts';

/** Angles are in radians, and colours in sRGB from 0 to 1. */
export class Particle {
  velocity = ZERO;
  lifetime = 1;
  radius: number;
  roll: number;
  rollSpeed: number;
  yaw = 0;
  color: Vec;
  alpha: number;
  secondAlpha = 1;
  sequence: number;
  secondSequence = 0;
  /** In seconds of its velocity. */
  trailLength = 0.1;
  age = 0;
  isDead = false;
  // Operators set these three anew in each step, from the values above.
  radiusScale = 1;
  alphaScale = 1;
  shownColor: Vec;
  /** The wall ahead of it, as far as it has looked, and the age until which that holds. */
  wall?: { normal: Vec; distance: number };
  lookedUntil = 0;

  /** `birth` is in the seconds of its system. `seed` is from 0 up to 1. */
  constructor(
    definition: ParticleDefinition,
    public position: Vec,
    readonly birth: number,
    private readonly seed: number,
  ) {
    ({ radius: this.radius, roll: this.roll, rollSpeed: this.rollSpeed, alpha: this.alpha, sequence: this.sequence } = definition);
    this.color = this.shownColor = definition.color;
  }

  /** The share of its life that has passed. */
  get life(): number {
    return this.lifetime > 0 ? this.age / this.lifetime : 1;
  }

  /** From 0 up to 1, and the same whenever it is asked with the same salt. */
  chance(salt: number): number {
    return (this.seed * (7919 + 104729 * salt)) % 1;
  }
}

const NUMBER_FIELDS = ['lifetime', 'radius', 'roll', 'rollSpeed', 'yaw', 'alpha', 'secondAlpha', 'sequence', 'secondSequence', 'trailLength'] as const;

/** Nothing for a field that a particle lacks, or that holds no number. */
export const numberField = (name: string): (typeof NUMBER_FIELDS)[number] | undefined => NUMBER_FIELDS.find((field) => field === name);

export const vectorField = (name: string): 'position' | 'color' | undefined => (name === 'position' || name === 'color' ? name : undefined);
