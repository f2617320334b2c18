// The box of a player, and the ways in which it moves through a map without entering a wall.
import type { Movement } from '../../format/gameplay.ts';
import { CLEARANCE, type Impact } from '../collision/hull.ts';
import { SOLIDS, type Contact, type Filter, type Space } from '../collision/space.ts';
import { add, addScaled, boxAround, cross, distance, dot, length, level, scale, unit, ZERO, type Box, type Vec } from '../geometry.ts';

/** The least upward part of the normal of a surface that one can stand on. */
export const STEEPEST_GROUND = 0.7;
const TRIES_IN_SLIDE = 4;

export type Hit<Owner> = Impact & Contact<Owner>;

const clipped = (velocity: Vec, normal: Vec): Vec => addScaled(velocity, normal, -dot(velocity, normal));

/** The part of a velocity that goes into none of the planes: along one, or along the crease of two. */
function alongPlanes(velocity: Vec, normals: Vec[]): Vec {
  const isFree = (way: Vec): boolean => normals.every((normal) => dot(way, normal) > -1e-6);
  const alongOne = normals.map((normal) => clipped(velocity, normal)).find(isFree);
  if (alongOne) return alongOne;
  const crease = unit(cross(normals[normals.length - 1], normals[0]));
  const alongTwo = scale(crease, dot(crease, velocity));
  return isFree(alongTwo) ? alongTwo : ZERO;
}

export class PlayerBox<Owner extends { isSolid: boolean }> {
  feet = ZERO;
  velocity = ZERO;
  isDucked = false;
  /** The entities that it has run into or stood on since this was last cleared. */
  readonly touched = new Set<Owner>();

  constructor(
    readonly space: Space<Owner>,
    readonly movement: Movement,
  ) {}

  get half(): Vec {
    const { width, height, duckedHeight } = this.movement;
    // Some maps start a player in a shaft of exactly his width.
    const reach = width / 2 - 0.005;
    return [reach, reach, (this.isDucked ? duckedHeight : height) / 2];
  }

  get centre(): Vec {
    return add(this.feet, [0, 0, this.half[2]]);
  }

  get box(): Box {
    return boxAround(this.centre, this.half);
  }

  fits(): boolean {
    return this.space.overlaps(this.centre, this.half, SOLIDS).length === 0;
  }

  /** What a move would meet. */
  probe(move: Vec, filter: Filter<Owner> = SOLIDS): Hit<Owner> | undefined {
    return this.space.sweep(this.centre, this.half, move, filter);
  }

  /** Moves straight, as far as it can. */
  shift(move: Vec, filter: Filter<Owner> = SOLIDS): Hit<Owner> | undefined {
    const hit = this.probe(move, filter);
    this.feet = addScaled(this.feet, move, hit?.share ?? 1);
    return hit;
  }

  /** Moves at its velocity, along whatever it meets. Returns whether it met anything. */
  slide(seconds: number): boolean {
    const initial = this.velocity;
    let normals: Vec[] = [];
    for (let tries = 0; tries < TRIES_IN_SLIDE; tries++) {
      const hit = length(this.velocity) > 0 ? this.shift(scale(this.velocity, seconds)) : undefined;
      if (!hit) return tries > 0;
      if (hit.owner) this.touched.add(hit.owner);
      seconds *= 1 - hit.share;
      normals = hit.share > 0 ? [hit.normal] : [...normals, hit.normal];
      this.velocity = alongPlanes(this.velocity, normals);
      // It would only shiver in a corner.
      if (dot(this.velocity, initial) <= 0) this.velocity = ZERO;
    }
    return true;
  }

  /** A slide that goes up a step, if that takes it further. Returns whether it met anything. */
  slideOrStep(seconds: number): boolean {
    const before = { feet: this.feet, velocity: this.velocity };
    if (!this.slide(seconds)) return false;
    const slid = { feet: this.feet, velocity: this.velocity };
    Object.assign(this, before);
    this.shift([0, 0, this.movement.stepHeight + CLEARANCE]);
    const rise = this.feet[2] - before.feet[2];
    this.slide(seconds);
    const landing = this.shift([0, 0, -rise]);
    const progress = (feet: Vec): number => distance(level(feet), level(before.feet));
    if ((landing && landing.normal[2] < STEEPEST_GROUND) || progress(slid.feet) >= progress(this.feet)) Object.assign(this, slid);
    else this.velocity = [this.velocity[0], this.velocity[1], slid.velocity[2]];
    return true;
  }

  /** Gets out of whatever has moved into it. Returns what it cannot get out of, and then stays. */
  squeezeOut(): Contact<Owner>[] {
    const MOST_PUSHES = 6;
    const start = this.feet;
    const first = this.space.overlaps(this.centre, this.half, SOLIDS);
    let overlaps = first;
    for (let pushes = 0; pushes < MOST_PUSHES && overlaps.length > 0; pushes++) {
      const { normal, depth, owner } = overlaps.reduce((a, b) => (b.depth > a.depth ? b : a));
      const push = scale(normal, depth + CLEARANCE);
      const hit = this.shift(push);
      if (hit) this.shift(clipped(scale(push, 1 - hit.share), hit.normal));
      if (owner) this.touched.add(owner);
      overlaps = this.space.overlaps(this.centre, this.half, SOLIDS);
    }
    if (overlaps.length === 0) return [];
    this.feet = start;
    return first;
  }

  /** Goes to the nearest place with room, as mappers often sink a start a little. False if there is none. */
  settleAt(feet: Vec): boolean {
    const { width, stepHeight } = this.movement;
    const sides: Vec[] = [ZERO, [1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0]];
    for (const rise of [CLEARANCE, 2, stepHeight, 2 * stepHeight, -stepHeight]) {
      for (const side of sides) {
        this.feet = add(addScaled(feet, side, width / 2), [0, 0, rise]);
        if (this.fits()) return true;
      }
    }
    this.feet = feet;
    return false;
  }
}
