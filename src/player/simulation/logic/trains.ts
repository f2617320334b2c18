import { add, addScaled, anglesFacing, anglesOf, clamp, distance, length, mix, scale, subtract, unit, UP, ZERO, type Vec } from '../geometry.ts';
import { TICK } from './cues.ts';
import { Entity, numberOf, type Inputs } from './entity.ts';

/** Points that coincide may form a loop of no length. */
const MOST_POINTS_AT_ONCE = 64;

interface PointSettings {
  next: string;
  alternate: string;
  /** 0 leaves a train's speed as it is. */
  speed: number;
  /** Negative if a train stays until it is started again. */
  wait: number;
  /** Whether a train jumps here from the point before. */
  teleports: boolean;
}

function pointNamed(seeker: Entity, name: string): PathPoint | undefined {
  return seeker.game.entities.find(name).find((found) => found instanceof PathPoint);
}

export class PathPoint extends Entity<PointSettings> {
  previous?: PathPoint;
  private takesAlternate = false;

  get next(): PathPoint | undefined {
    return (this.takesAlternate && pointNamed(this, this.settings.alternate)) || pointNamed(this, this.settings.next);
  }

  start(): void {
    for (const name of [this.settings.alternate, this.settings.next]) {
      const following = pointNamed(this, name);
      if (following) following.previous = this;
    }
  }

  protected inputs(): Inputs {
    const { enable, disable, toggle } = this.switchInputs();
    const switchBranch = (): boolean => (this.takesAlternate = !this.takesAlternate);
    return {
      ...super.inputs(),
      enablepath: enable,
      disablepath: disable,
      togglepath: toggle,
      enablealternatepath: () => (this.takesAlternate = true),
      disablealternatepath: () => (this.takesAlternate = false),
      togglealternatepath: switchBranch,
      use: this.settings.alternate ? switchBranch : toggle,
      setnextpathcorner: ({ value }) => (this.settings.next = value),
      inpass: ({ activator }) => this.fire('onpass', activator),
    };
  }
}

/** It goes straight from corner to corner, and does not turn. */
export class Train extends Entity<{ path: string; speed: number; startsItself: boolean }> {
  private corner?: PathPoint;
  /** From the point of it that visits the corners to its origin. */
  private offset = ZERO;
  private isRunning = false;

  start(): void {
    this.corner = pointNamed(this, this.settings.path);
    if (!this.corner) return;
    this.offset = subtract(this.position, this.corner.position);
    this.leave(this.corner);
    if (this.settings.startsItself) this.after(0.1, () => this.run(true));
  }

  protected inputs(): Inputs {
    const toggle = (): void => this.run(!this.isRunning);
    return { ...super.inputs(), start: () => this.run(true), stop: () => this.run(false), toggle, use: toggle };
  }

  protected move(): void {
    const { corner } = this;
    if (!corner) return this.run(false);
    const goal = add(corner.position, this.offset);
    const [left, step] = [distance(goal, this.position), this.settings.speed * TICK];
    const arrives = left <= step || corner.settings.teleports;
    this.moveInWorld(arrives ? goal : mix(this.position, goal, step / left), anglesOf(this.pose));
    if (!arrives) return;
    corner.fire('onpass', this);
    this.leave(corner);
    if (corner.settings.wait === 0) return;
    this.run(false);
    this.isRunning = corner.settings.wait > 0;
    if (this.isRunning) this.after(corner.settings.wait, () => this.run(true));
  }

  private leave(corner: PathPoint): void {
    this.settings.speed = corner.settings.speed || this.settings.speed;
    this.corner = corner.next;
  }

  private run(isRunning: boolean): void {
    if (isRunning !== this.isMoving) this.sound('move', isRunning ? 'move' : 'stop');
    this.stopWaiting();
    this.setMoving((this.isRunning = isRunning));
  }
}

interface TrackSettings {
  path: string;
  /** As it starts. */
  speed: number;
  topSpeed: number;
  height: number;
  /** It faces the point this far ahead on its track. */
  wheels: number;
  turns: boolean;
  pitches: boolean;
  facesBack: boolean;
  /** Whether it takes the speeds of the points that it passes. */
  heedsPoints: boolean;
}

export class TrackTrain extends Entity<TrackSettings> {
  /** Negative while it backs. */
  speed = 0;
  private from?: PathPoint;
  /** Chosen as it sets out from `from`, so that a switch behind it does not move it. */
  private to?: PathPoint;
  private along = 0;
  private direction = 1;
  private lastSpeed = this.settings.topSpeed;

  start(): void {
    this.from = pointNamed(this, this.settings.path);
    this.from?.fire('onpass', this);
    this.drive(this.settings.speed);
  }

  protected inputs(): Inputs {
    const { topSpeed } = this.settings;
    const toggle = (): void => this.drive(this.speed === 0 ? this.direction * topSpeed : 0);
    const setSignedShare: Inputs[string] = (signal) => this.drive(clamp(numberOf(signal), -1, 1) * topSpeed);
    return {
      ...super.inputs(),
      startforward: () => this.drive(topSpeed),
      startbackward: () => this.drive(-topSpeed),
      stop: () => this.drive(0),
      resume: () => this.drive(this.lastSpeed),
      reverse: () => (this.speed === 0 ? (this.direction *= -1) : this.drive(-this.speed)),
      toggle,
      use: toggle,
      setspeed: (signal) => this.drive(this.direction * clamp(numberOf(signal), 0, 1) * topSpeed),
      setspeedreal: (signal) => this.drive(this.direction * clamp(numberOf(signal), 0, topSpeed)),
      setspeeddir: setSignedShare,
      setspeeddiraccel: setSignedShare,
      teleporttopathtrack: ({ value }) => {
        Object.assign(this, { from: pointNamed(this, value) ?? this.from, to: undefined, along: 0 });
        this.placeOnTrack();
      },
    };
  }

  protected move(): void {
    this.along += this.speed * TICK;
    for (let passed = 0; passed < MOST_POINTS_AT_ONCE; passed++) {
      if (!(this.speed > 0 ? this.passForward() : this.passBack())) break;
    }
    this.placeOnTrack();
  }

  private stretch(): number {
    return this.from && this.to && !this.to.settings.teleports ? distance(this.from.position, this.to.position) : 0;
  }

  /** Each of these two returns whether it has passed a point. */
  private passForward(): boolean {
    this.to ??= this.from?.next;
    if (!this.to?.isEnabled) return this.endAtPoint();
    if (this.along < this.stretch()) return false;
    this.along -= this.stretch();
    [this.from, this.to] = [this.to, undefined];
    this.pass(this.from);
    return true;
  }

  private passBack(): boolean {
    if (this.along >= 0 || !this.from) return false;
    if (this.along - this.speed * TICK > 1e-6) this.pass(this.from);
    if (!this.from.previous?.isEnabled) return this.endAtPoint();
    [this.from, this.to] = [this.from.previous, this.from];
    this.along += this.stretch();
    return true;
  }

  private endAtPoint(): false {
    Object.assign(this, { along: 0, to: undefined });
    this.drive(0);
    return false;
  }

  private pass(point: PathPoint): void {
    point.fire('onpass', this);
    if (this.settings.heedsPoints && point.settings.speed > 0) this.drive(this.direction * point.settings.speed);
  }

  private placeOnTrack(): void {
    if (!this.from) return;
    const { height, turns, pitches, facesBack } = this.settings;
    const here = mix(this.from.position, (this.to ?? this.from).position, this.along / (this.stretch() || Infinity));
    const ahead = this.lookAhead(here);
    const [pitch, yaw] = anglesFacing(scale(ahead, facesBack ? -1 : 1));
    this.moveInWorld(addScaled(here, UP, height), turns && length(ahead) > 0 ? [pitches ? pitch : 0, yaw, 0] : anglesOf(this.pose));
  }

  /** Past a dead end, the last stretch goes on. */
  private lookAhead(start: Vec): Vec {
    let [here, heading, left] = [start, ZERO, this.settings.wheels];
    let point = this.to ?? this.from?.next;
    for (let passed = 0; point && !point.settings.teleports && passed < MOST_POINTS_AT_ONCE; passed++) {
      const stretch = subtract(point.position, here);
      if (length(stretch) > 0) heading = unit(stretch);
      if (length(stretch) >= left) break;
      [here, left, point] = [point.position, left - length(stretch), point.next];
    }
    return subtract(addScaled(here, heading, left), start);
  }

  private drive(speed: number): void {
    if (this.isMoving !== (speed !== 0)) this.sound('move', speed === 0 ? 'stop' : 'move');
    if (!this.isMoving && speed !== 0) this.fire('onstart', this);
    this.speed = speed;
    this.direction = Math.sign(speed) || this.direction;
    this.lastSpeed = speed || this.lastSpeed;
    this.setMoving(speed !== 0);
  }
}
