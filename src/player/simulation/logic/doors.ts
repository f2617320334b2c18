// What travels between two ends: doors, lifts, buttons and sliders.
import { add, addScaled, boxFrom, centreOf, cross, dot, length, perAxis, subtract, UP, type Vec } from '../geometry.ts';
import { TICK } from './cues.ts';
import { Entity, numberOf, type Inputs } from './entity.ts';
import { isAllowedBy } from './filters.ts';

/** A shift and a change of angles, from where the entity was built. */
type Offset = number[];

const shiftOf = (offset: Offset): Vec => perAxis((k) => offset[k]);
const turnOf = (offset: Offset): Vec => perAxis((k) => offset[3 + k]);
const difference = (a: Offset, b: Offset): Offset => a.map((value, k) => value - b[k]);
const between = (a: Offset, b: Offset, share: number): Offset => a.map((value, k) => value + (b[k] - value) * share);
/** In units, or in degrees for what only turns. */
const sizeOf = (offset: Offset): number => length(shiftOf(offset)) || length(turnOf(offset));

interface Travel {
  start: Offset;
  closed: Offset;
  open: Offset;
  speed: number;
  /** Negative if it stays. */
  wait: number;
  master: string;
  toggles?: boolean;
  locked?: boolean;
  usable?: boolean;
  touchable?: boolean;
  shootable?: boolean;
}

abstract class Traveller<Settings extends object> extends Entity<Travel & Settings> {
  state: 'closed' | 'opening' | 'open' | 'closing' = 'closed';
  protected offset = this.settings.start;
  private leg?: { goal: Offset; arrive: () => void };

  get isUsable(): boolean {
    return this.settings.usable ?? false;
  }

  protected get isShutOrShutting(): boolean {
    return this.state === 'closed' || this.state === 'closing';
  }

  protected isLockedFor(activator?: Entity): boolean {
    return Boolean(this.settings.locked) || !isAllowedBy(this.settings.master, this, activator);
  }

  protected inputs(): Inputs {
    return {
      ...super.inputs(),
      lock: () => (this.settings.locked = true),
      unlock: () => (this.settings.locked = false),
      setspeed: (signal) => (this.settings.speed = Math.abs(numberOf(signal))),
    };
  }

  protected travel(goal: Offset, arrive: () => void): void {
    this.stopWaiting();
    this.leg = { goal, arrive };
    this.setMoving(true);
  }

  protected move(): void {
    if (!this.leg) return;
    const { goal, arrive } = this.leg;
    const [left, step] = [sizeOf(difference(goal, this.offset)), this.settings.speed * TICK];
    const arrives = left <= step + 1e-4;
    this.jumpTo(arrives ? goal : between(this.offset, goal, step / left));
    if (!arrives) return;
    this.setMoving(false);
    arrive();
  }

  protected jumpTo(offset: Offset): void {
    const change = difference(offset, this.offset);
    this.offset = offset;
    this.moveTo(add(this.origin, shiftOf(change)), add(this.angles, turnOf(change)));
  }
}

interface DoorSettings {
  /** A secret door rests here for a second. */
  midway?: Offset;
  startsOpen?: boolean;
  swapsOutputs?: boolean;
  swingsAway?: boolean;
  /** Whether it turns back when it traps a player. */
  yields?: boolean;
  field?: number[];
  linked?: number[];
  message?: string;
}

export class Door extends Traveller<DoorSettings> {
  private activator?: Entity;
  private quietUntil = 0;

  start(): void {
    if (this.settings.startsOpen) this.state = 'open';
    if (this.settings.field) this.field = boxFrom(this.settings.field);
  }

  press(player: Entity): void {
    this.activate(player);
  }

  touch(player: Entity): void {
    const { touchable, message } = this.settings;
    if (this.state !== 'closed' || this.game.time < this.quietUntil) return;
    if (message) this.game.say(message);
    if (touchable) this.activate(player);
    if (message || this.settings.locked) this.quietUntil = this.game.time + 2;
  }

  hurt(_damage: number, attacker?: Entity): void {
    if (this.settings.shootable) this.activate(attacker);
  }

  /** A player in its field opens it, and keeps it from going back. */
  hold(player: Entity): void {
    for (const door of this.group()) {
      if (door.state === 'open' && door.isWaiting) door.waitToClose();
      else if (door.state === 'closed' || (door.state === 'closing' && this.settings.linked)) door.open(player);
    }
  }

  block(player: Entity): void {
    if (this.state !== 'opening' && this.state !== 'closing') return;
    this.fire(this.state === 'opening' ? 'onblockedopening' : 'onblockedclosing', player);
    if (!this.settings.yields || this.game.time < this.quietUntil) return;
    this.quietUntil = this.game.time + 0.25;
    for (const door of this.group()) {
      if (door.state === 'opening') door.close(player);
      else door.open(player);
    }
  }

  protected inputs(): Inputs {
    const forAll = (act: (door: Door) => void): void => this.group().forEach(act);
    const open: Inputs[string] = ({ activator }) => forAll((door) => door.open(activator));
    const close: Inputs[string] = ({ activator }) => forAll((door) => door.close(activator));
    return {
      ...super.inputs(),
      open,
      close,
      goup: open,
      godown: close,
      openawayfrom: (signal) => open({ ...signal, activator: this.game.entities.first(signal.value, signal) }),
      toggle: (signal) => (this.state === 'closed' ? open(signal) : this.state === 'open' && !this.settings.locked && close(signal)),
      use: ({ activator }) => this.activate(activator),
    };
  }

  private group(): Door[] {
    const others = (this.settings.linked ?? []).map((index) => this.game.originals.get(index));
    return [...new Set([this, ...others])].filter((door) => door instanceof Door);
  }

  private activate(activator?: Entity): void {
    if (this.isLockedFor(activator)) {
      this.sound('voice', 'locked');
      this.fire('onlockeduse', activator);
      return;
    }
    const closes = this.state === 'open' && this.settings.toggles;
    if (!closes && !this.isShutOrShutting) return;
    for (const door of this.group()) {
      door.settings.message = undefined;
      if (closes) door.close(activator);
      else door.open(activator);
    }
  }

  /** Its open end, or the mirror of that if the door would else swing at whoever opens it. */
  private openEnd(activator?: Entity): Offset {
    const { open, closed, swingsAway } = this.settings;
    const swing = difference(open, closed);
    let isMirrored = (this.offset[4] - closed[4]) * swing[4] < 0;
    if (swingsAway && this.state === 'closed' && activator && this.body) {
      const sweep = cross(UP, subtract(centreOf(this.body.box), this.position));
      isMirrored = dot(sweep, subtract(activator.position, this.position)) * swing[4] > 0;
    }
    return swingsAway && isMirrored ? difference(closed, swing) : open;
  }

  private open(activator?: Entity): void {
    if (this.settings.locked || !this.isShutOrShutting) return;
    const goal = this.openEnd(activator);
    this.state = 'opening';
    this.activator = activator;
    this.sound('move', 'move');
    this.fire('onopen', this);
    this.travelByMidway(goal, () => {
      this.state = 'open';
      this.sound('move', 'stop');
      this.fire(this.settings.swapsOutputs ? 'onfullyclosed' : 'onfullyopen', this.activator);
      this.waitToClose();
    });
  }

  private waitToClose(): void {
    if (this.settings.wait >= 0) this.after(this.settings.wait, () => this.close(this.activator));
  }

  private close(activator?: Entity): void {
    if (this.isShutOrShutting) return;
    this.state = 'closing';
    this.sound('move', 'moveBack', 'move');
    this.fire('onclose', this);
    this.travelByMidway(this.settings.closed, () => {
      this.state = 'closed';
      this.sound('move', 'shut', 'stop');
      this.fire(this.settings.swapsOutputs ? 'onfullyopen' : 'onfullyclosed', activator);
    });
  }

  private travelByMidway(goal: Offset, arrive: () => void): void {
    const { midway } = this.settings;
    if (midway) this.travel(midway, () => this.after(1, () => this.travel(goal, arrive)));
    else this.travel(goal, arrive);
  }
}

export class Button extends Traveller<object> {
  press(player: Entity): void {
    if (!this.isLockedFor(player)) return this.toggle(player);
    this.sound('voice', 'locked');
    this.fire('onuselocked', player);
  }

  touch(player: Entity): void {
    if (this.settings.touchable && this.state === 'closed' && !this.isLockedFor(player)) this.toggle(player);
  }

  hurt(_damage: number, attacker?: Entity): void {
    this.fire('ondamaged', attacker);
    if (this.settings.shootable && !this.isLockedFor(attacker)) this.toggle(attacker);
  }

  protected inputs(): Inputs {
    const isFree = (): boolean => !this.settings.locked;
    return {
      ...super.inputs(),
      press: ({ activator }) => isFree() && this.toggle(activator, true),
      pressin: ({ activator }) => isFree() && this.isShutOrShutting && this.goIn(activator),
      pressout: ({ activator }) => isFree() && !this.isShutOrShutting && this.goOut(activator),
      use: ({ activator }) => this.press(activator ?? this),
    };
  }

  private toggle(activator?: Entity, goesOut = this.settings.toggles): void {
    if (this.state === 'closed') this.goIn(activator);
    if (this.state !== 'open' || !goesOut) return;
    this.sound('voice', 'press');
    this.fire('onpressed', activator);
    this.goOut(activator);
  }

  private goIn(activator?: Entity): void {
    this.state = 'opening';
    this.sound('voice', 'press');
    this.fire('onpressed', activator);
    this.travel(this.settings.open, () => {
      this.state = 'open';
      this.fire('onin', activator);
      if (this.settings.wait >= 0) this.after(this.settings.wait, () => this.goOut(activator));
    });
  }

  private goOut(activator?: Entity): void {
    this.state = 'closing';
    this.travel(this.settings.closed, () => {
      this.state = 'closed';
      this.fire('onout', activator);
    });
  }
}

/** It goes where it is told, as a share of its way, and stays there. */
export class Slider extends Traveller<object> {
  private goal = 0;

  press(player: Entity): void {
    if (this.isLockedFor(player)) return;
    this.fire('onpressed', player);
    this.goTo(this.goal > 0 ? 0 : 1, player);
  }

  protected inputs(): Inputs {
    const { closed, open } = this.settings;
    return {
      ...super.inputs(),
      open: ({ activator }) => this.goTo(1, activator),
      close: ({ activator }) => this.goTo(0, activator),
      use: ({ activator }) => this.goTo(this.goal > 0 ? 0 : 1, activator),
      setposition: (signal) => this.goTo(numberOf(signal), signal.activator),
      setpositionimmediately: (signal) => this.jumpTo(between(closed, open, numberOf(signal))),
    };
  }

  protected move(): void {
    super.move();
    const { closed, open } = this.settings;
    this.fire('position', this, sizeOf(difference(this.offset, closed)) / (sizeOf(difference(open, closed)) || 1));
  }

  private goTo(share: number, activator?: Entity): void {
    const goal = between(this.settings.closed, this.settings.open, share);
    if (!this.isMoving && sizeOf(difference(goal, this.offset)) < 1e-4) return;
    if (!this.isMoving) this.sound('move', 'move');
    this.goal = share;
    this.travel(goal, () => {
      this.sound('move', 'stop');
      this.fire(share === 1 ? 'onfullyopen' : share === 0 ? 'onfullyclosed' : 'onreachedposition', activator);
    });
  }
}

export class Conveyor extends Entity<{ direction: Vec; speed: number }> {
  touch(): void {
    const { walker } = this.game;
    const { direction, speed } = this.settings;
    if (walker.ground?.owner === this) walker.push = addScaled(walker.push, direction, speed);
  }

  protected inputs(): Inputs {
    const reverse = (): number => (this.settings.speed *= -1);
    return { ...super.inputs(), toggledirection: reverse, use: reverse, setspeed: (signal) => (this.settings.speed = numberOf(signal)) };
  }
}
