// How a player walks, jumps, ducks, climbs and swims. The order of a tick and the formulas are those
// of gamemovement.cpp in the Source SDK; the constants come with the map.
import { Contents } from '../collision/body.ts';
import type { Filter } from '../collision/space.ts';
import { add, addScaled, clamp, dot, forwardOf, length, lerp, level, perAxis, scale, subtract, unit, UP, ZERO, type Vec } from '../geometry.ts';
import { PlayerBox, STEEPEST_GROUND, type Hit } from './player-box.ts';

/** What the player asks for in one tick. */
export interface Wish {
  /** From -1 to 1. */
  forward: number;
  right: number;
  jump?: boolean;
  duck?: boolean;
  use?: boolean;
  attack?: boolean;
}

export const NO_WISH: Wish = { forward: 0, right: 0 };

const GROUND_REACH = 2;
/** Rising faster than this, a player has no ground. */
const LEAVES_GROUND_AT = 140;
const FASTEST = 3500;
const LEAP_FROM_LADDER = 270;
const LEAP_FROM_WATER = 320;
const SINKING_SPEED = 60;
const SWIMMING_SHARE = 0.8;

/** How much of a player is under water. */
export const Depth = { dry: 0, feet: 1, waist: 2, eyes: 3 } as const;

const WATER: Filter<unknown> = { contents: Contents.water, accepts: () => true };
const LADDERS: Filter<unknown> = { contents: Contents.ladder, accepts: () => true };

export class Walker<Owner extends { isSolid: boolean }> extends PlayerBox<Owner> {
  /** In degrees. A positive pitch is downwards. */
  pitch = 0;
  yaw = 0;
  ground?: Hit<Owner>;
  depth: number = Depth.dry;
  /** The way in which the ladder that it is on faces. */
  ladder?: Vec;
  /** Whether an entity holds it on a ladder that has no shape. */
  isOnRail = false;
  /** What pushes and conveyors add to its velocity in the next step. */
  push = ZERO;
  gravityScale = 1;
  speedScale = 1;
  private lastPush = ZERO;
  /** Whether a push upwards outweighs gravity. */
  private isLifted = false;
  private duckShare = 0;
  private wasJumping = false;

  get eye(): Vec {
    const { eyeHeight, duckedEyeHeight } = this.movement;
    return add(this.feet, [0, 0, lerp(eyeHeight, duckedEyeHeight, this.duckShare)]);
  }

  get gaze(): Vec {
    return forwardOf([this.pitch, this.yaw, 0]);
  }

  /** Returns whether it found room there. It ducks if it must. */
  arriveAt(feet: Vec): boolean {
    this.ground = this.ladder = undefined;
    this.isOnRail = false;
    if (this.settleAt(feet)) return true;
    this.isDucked = true;
    this.duckShare = 1;
    return this.settleAt(feet);
  }

  step(wish: Wish, seconds: number): void {
    const jumps = Boolean(wish.jump) && !this.wasJumping;
    this.wasJumping = Boolean(wish.jump);
    this.duck(Boolean(wish.duck), seconds);
    this.findWater();
    this.findLadder(wish);
    this.takePush(seconds);
    if (this.ladder) this.climb(this.ladder, wish, jumps, seconds);
    else if (this.depth >= Depth.waist) this.swim(wish, seconds);
    else this.walk(wish, jumps, seconds);
    this.velocity = perAxis((k) => clamp(this.velocity[k], -FASTEST, FASTEST));
  }

  /** No longer than 1. With `pitch`, it follows the gaze up and down. */
  private wishedWay({ forward, right }: Wish, pitch = 0): Vec {
    const way = addScaled(scale(forwardOf([pitch, this.yaw, 0]), forward), forwardOf([0, this.yaw - 90, 0]), right);
    return length(way) > 1 ? unit(way) : way;
  }

  /** Gains speed along `wished`, until its velocity in that direction reaches `limit`. */
  private accelerate(wished: Vec, rate: number, limit: number, seconds: number): void {
    const way = unit(wished);
    const lacking = Math.min(length(wished), limit) - dot(this.velocity, way);
    if (lacking > 0) this.velocity = addScaled(this.velocity, way, Math.min(rate * length(wished) * seconds, lacking));
  }

  private brake(leastSpeed: number, seconds: number): void {
    const speed = length(this.velocity);
    const lost = this.movement.friction * Math.max(speed, leastSpeed) * seconds;
    this.velocity = lost < speed ? scale(this.velocity, 1 - lost / speed) : ZERO;
  }

  /** A push across carries a player while it lasts, and is his own speed afterwards. One upwards is a force. */
  private takePush(seconds: number): void {
    if (length(level(this.push)) === 0) this.velocity = add(this.velocity, this.lastPush);
    this.lastPush = level(this.push);
    this.velocity = addScaled(this.velocity, UP, this.push[2] * seconds);
    this.isLifted = this.push[2] > this.movement.gravity * this.gravityScale;
    if (this.isLifted) this.ground = undefined;
    this.push = ZERO;
  }

  /** Runs a slide with the push added. */
  private carried(slide: () => boolean): boolean {
    this.velocity = add(this.velocity, this.lastPush);
    const isBlocked = slide();
    this.velocity = subtract(this.velocity, this.lastPush);
    return isBlocked;
  }

  private walk(wish: Wish, jumps: boolean, seconds: number): void {
    const { speed, gravity, jumpSpeed, stopSpeed, acceleration, airAcceleration, airSpeed, stepHeight } = this.movement;
    const fall = (): Vec => (this.velocity = addScaled(this.velocity, UP, (-gravity * this.gravityScale * seconds) / 2));
    if (jumps && this.ground) {
      this.velocity = addScaled(level(this.velocity), UP, jumpSpeed);
      this.ground = undefined;
    }
    const wished = scale(this.wishedWay(wish), (speed * this.speedScale) / (this.isDucked && this.ground ? 3 : 1));
    if (this.ground) {
      this.velocity = level(this.velocity);
      this.brake(stopSpeed, seconds);
      this.accelerate(wished, acceleration, Infinity, seconds);
      this.carried(() => this.slideOrStep(seconds));
      this.velocity = level(this.velocity);
      // Going down stairs or a slope, the feet stay on the ground.
      this.findGround(stepHeight);
      return;
    }
    fall();
    this.accelerate(wished, airAcceleration, airSpeed, seconds);
    this.carried(() => this.slide(seconds));
    this.findGround(GROUND_REACH);
    if (this.ground) this.velocity = level(this.velocity);
    else fall();
  }

  private findGround(reach: number): void {
    const isRising = this.velocity[2] > LEAVES_GROUND_AT || (this.velocity[2] > 0 && (this.isLifted || this.gravityScale <= 0));
    const hit = isRising ? undefined : this.probe([0, 0, -reach]);
    this.ground = hit && hit.normal[2] >= STEEPEST_GROUND ? hit : undefined;
    // Wedged between two steep slopes, a player could neither fall nor jump.
    if (hit && hit.share === 0 && length(this.velocity) < 1) this.ground = hit;
    if (!this.ground) return;
    this.feet = addScaled(this.feet, UP, -reach * this.ground.share);
    if (this.ground.owner) this.touched.add(this.ground.owner);
  }

  /** On the ground the head comes down. In the air the feet go up, which is how one jumps higher. */
  private duck(isWished: boolean, seconds: number): void {
    const { height, duckedHeight, duckSeconds } = this.movement;
    if (height === duckedHeight) return;
    const lift = this.ground ? 0 : height - duckedHeight;
    if (this.isDucked && !isWished) {
      const ducked = { feet: this.feet, isDucked: true };
      Object.assign(this, { feet: addScaled(this.feet, UP, -lift), isDucked: false });
      if (!this.fits()) Object.assign(this, ducked);
    }
    const change = this.ground ? seconds / duckSeconds : 1;
    this.duckShare = clamp(this.duckShare + (isWished || this.isDucked ? change : -2 * change), 0, 1);
    if (this.isDucked || !isWished || this.duckShare < 1) return;
    this.isDucked = true;
    this.feet = addScaled(this.feet, UP, lift);
  }

  private findWater(): void {
    const isWet = (point: Vec): boolean => this.space.overlaps(point, ZERO, WATER).length > 0;
    const firstDry = [add(this.feet, UP), this.centre, this.eye].findIndex((point) => !isWet(point));
    this.depth = firstDry < 0 ? Depth.eyes : firstDry;
  }

  private swim(wish: Wish, seconds: number): void {
    const speed = this.movement.speed * this.speedScale;
    let wished = addScaled(scale(this.wishedWay(wish, this.pitch), speed), UP, wish.jump ? speed : 0);
    if (length(wished) === 0) wished = [0, 0, -SINKING_SPEED];
    wished = scale(unit(wished), Math.min(length(wished), speed) * SWIMMING_SHARE);
    this.brake(0, seconds);
    this.accelerate(wished, this.movement.acceleration, Infinity, seconds);
    const isBlocked = this.carried(() => this.slideOrStep(seconds));
    if (isBlocked && this.depth === Depth.waist && wish.forward > 0 && this.facesBank()) {
      this.velocity = addScaled(level(this.velocity), UP, LEAP_FROM_WATER);
    }
    this.ground = undefined;
    if (this.velocity[2] <= 0) this.findGround(GROUND_REACH);
  }

  /** Whether there is a wall ahead that ends a little above the water. */
  private facesBank(): boolean {
    const start = this.feet;
    const ahead = scale(forwardOf([0, this.yaw, 0]), 8);
    const isBank = this.probe(ahead) !== undefined && !this.shift([0, 0, this.half[2] + 24]) && !this.probe(ahead);
    this.feet = start;
    return isBank;
  }

  private findLadder(wish: Wish): void {
    const REACH = 2;
    const [near] = this.space.overlaps(this.centre, add(this.half, [REACH, REACH, 0]), LADDERS);
    const isUpright = near && Math.abs(near.normal[2]) < STEEPEST_GROUND;
    // At its top and its foot, the shortest way out of a ladder is along it.
    const facing = isUpright ? unit(level(near.normal)) : near && this.ladder;
    const holds = facing && (this.ladder !== undefined || dot(this.wishedWay(wish), facing) < -0.1);
    this.ladder = this.isOnRail ? forwardOf([0, this.yaw + 180, 0]) : holds ? facing : undefined;
  }

  /** What the player pushes into the ladder takes him up it. */
  private climb(facing: Vec, wish: Wish, jumps: boolean, seconds: number): void {
    const wished = scale(this.wishedWay(wish, this.pitch), this.movement.ladderSpeed);
    const away = dot(wished, facing);
    this.velocity = addScaled(addScaled(wished, facing, -away), UP, -away);
    if (jumps || (this.ground && away > 0)) {
      this.velocity = scale(facing, jumps ? LEAP_FROM_LADDER : away);
      this.ladder = undefined;
      this.isOnRail = false;
    }
    this.slide(seconds);
    this.ground = undefined;
    if (this.velocity[2] <= 0) this.findGround(GROUND_REACH);
  }
}
