// What the initializers and the operators share.
import { lerp, perAxis, turned, type Transform, type Vec } from '../geometry.ts';
import type { Particle } from './particle.ts';
import type { ParticleSystem } from './system.ts';

export type Change = (particle: Particle, seconds: number) => unknown;

/** By their kinds. docs/schemas/particles.schema.json says what each does. */
export type Steps = Record<string, ((settings: never, system: ParticleSystem) => Change | undefined) | undefined>;

export const within = (min: Vec, max: Vec, random: () => number): Vec => perAxis((k) => lerp(min[k], max[k], random()));

/** Speeds count along forward, right and up, where places count along forward, left and up. */
export const turnedSpeed = (point: Transform, [forward, right, up]: Vec): Vec => turned(point, [forward, -right, up]);

export const eased = (share: number): number => share * share * (3 - 2 * share);

/** Schlick's bias: a half becomes `bias`. */
export const biased = (share: number, bias: number): number => (bias > 0 && bias < 1 ? share / ((1 / bias - 2) * (1 - share) + 1) : share);

/** Smooth noise from 0 to 1, which changes over a distance of about 1. */
export function noiseAt([x, y, z]: Vec): number {
  const atCorner = (i: number, j: number, k: number): number => Math.abs(Math.sin(127.1 * i + 311.7 * j + 74.7 * k) * 43758.5453) % 1;
  const along = (at: number, value: (corner: number) => number): number =>
    lerp(value(Math.floor(at)), value(Math.floor(at) + 1), eased(at - Math.floor(at)));
  return along(x, (i) => along(y, (j) => along(z, (k) => atCorner(i, j, k))));
}
