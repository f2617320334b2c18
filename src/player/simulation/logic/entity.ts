import type { Actor, Wire } from '../../format/gameplay.ts';
import type { Body } from '../collision/body.ts';
import { anglesOf, combined, IDENTITY, inverse, perAxis, placedAt, ZERO, type Box, type Transform, type Vec } from '../geometry.ts';
import { TICK } from './cues.ts';
import type { Signal } from './event-queue.ts';
import type { Game } from './game.ts';

/** By their names, in lower case. */
export type Inputs = Record<string, (signal: Signal) => unknown>;

const MOST_WIRES = 1024;
const DEEPEST_PARENTS = 64;

/** As the game reads a parameter: the number that it starts with, or 0. */
export const numberOf = ({ value }: Pick<Signal, 'value'>): number => (Number.isFinite(parseFloat(value)) ? parseFloat(value) : 0);

export function vectorOf({ value }: Pick<Signal, 'value'>): Vec {
  const words = value.trim().split(/\s+/);
  return perAxis((k) => numberOf({ value: words[k] ?? '' }));
}

/** What every entity can do. Each kind in this folder adds a state machine to it. */
export class Entity<Settings extends object = object> {
  readonly settings: Settings;
  readonly classname: string;
  /** In lower case. */
  name: string;
  isSeen: boolean;
  isSolid: boolean;
  isEnabled: boolean;
  /** In sRGB from 0 to 1, once an input has set it. */
  color?: Vec;
  parent?: Entity;
  readonly children = new Set<Entity>();
  body?: Body<Entity>;
  /** A box that a player sets it off in, in place of a shape. */
  field?: Box;
  wires: Wire[];
  /** In its parent's space. */
  origin: Vec;
  angles: Vec;
  /** Whether `move` is called in each tick. */
  protected isMoving = false;
  private readonly fromRest: Transform;
  private knownPose?: Transform;
  private placedPose?: Transform;
  private timer?: { tick: number; action: () => void };
  private knownInputs?: Inputs;

  /** `rest` is the actor as the map has it. That of a template's copy differs from `actor`. */
  constructor(
    readonly game: Game,
    readonly actor: Actor,
    readonly rest: Actor = actor,
  ) {
    this.settings = { ...actor.settings } as Settings;
    this.classname = actor.classname;
    this.name = actor.name?.toLowerCase() ?? '';
    this.isSeen = actor.seen ?? true;
    this.isSolid = actor.solid ?? false;
    this.isEnabled = actor.enabled ?? true;
    this.wires = actor.wires?.map((wire) => ({ ...wire })) ?? [];
    this.origin = actor.origin;
    this.angles = actor.angles ?? ZERO;
    this.fromRest = inverse(placedAt(rest.origin, rest.angles ?? ZERO));
  }

  /** In the world. */
  get pose(): Transform {
    if (this.knownPose) return this.knownPose;
    const own = placedAt(this.origin, this.angles);
    return (this.knownPose = this.parent ? combined(this.parent.pose, own) : own);
  }

  get position(): Vec {
    return this.pose.origin;
  }

  /** From where the map has it to where it is. */
  get motion(): Transform {
    return combined(this.pose, this.fromRest);
  }

  /** Whether the use key does something to it. */
  get isUsable(): boolean {
    return false;
  }

  /** Called once all that spawns with it exists, and has its parent. */
  start?(): void;
  /** The player has pressed the use key on it. */
  press?(player: Entity): void;
  /** The player has run into it, or stands on it. */
  touch?(player: Entity): void;
  hurt?(damage: number, attacker?: Entity): void;
  /** It has trapped the player. */
  block?(player: Entity): void;
  /** The player is in its volume in this tick; and then has left it. */
  hold?(player: Entity): void;
  release?(player: Entity): void;
  protected move?(): void;

  /** Whether it has anything to do in later ticks. */
  think(): boolean {
    if (this.isMoving) this.move?.();
    if (this.timer && this.timer.tick <= this.game.ticks) {
      const { action } = this.timer;
      this.timer = undefined;
      action();
    }
    return this.isMoving || this.timer !== undefined;
  }

  /** Brings its body to where it is now. */
  place(): void {
    if (this.body && this.placedPose !== this.pose) this.body.place(this.motion);
    this.placedPose = this.pose;
  }

  handlerOf(input: string): Inputs[string] | undefined {
    this.knownInputs ??= this.inputs();
    const name = input.toLowerCase();
    return Object.hasOwn(this.knownInputs, name) ? this.knownInputs[name] : undefined;
  }

  inputNames(): string[] {
    return Object.keys(this.inputs()).sort();
  }

  /** The game queues the last connection in the map first. */
  fire(output: string, activator?: Entity, value: string | number = ''): void {
    for (let i = this.wires.length - 1; i >= 0; i--) {
      const wire = this.wires[i];
      if (wire.output !== output) continue;
      const { target, input, parameter, delay = 0 } = wire;
      this.game.queue.add({ time: this.game.time + delay, output, target, input, value: parameter || String(value), activator, sender: this });
      if (wire.times && --wire.times === 0) this.wires.splice(i, 1);
    }
  }

  /** In its parent's space. */
  moveTo(origin: Vec, angles = this.angles): void {
    this.origin = origin;
    this.angles = angles;
    this.forgetPose();
  }

  moveInWorld(origin: Vec, angles: Vec): void {
    const space = this.parent?.pose ?? IDENTITY;
    const local = combined(inverse(space), placedAt(origin, angles));
    // Angles from a matrix may be another triple for the same rotation, which turns about other axes.
    this.moveTo(local.origin, space.axes[0][0] === 1 && space.axes[1][1] === 1 ? angles : anglesOf(local));
  }

  /** It stays where it is. A parent that would close a loop is refused. */
  setParent(parent: Entity | undefined): void {
    let depth = 0;
    for (let above = parent; above; above = above.parent) if (above === this || ++depth > DEEPEST_PARENTS) return;
    const [origin, angles] = [this.position, this.parent ? anglesOf(this.pose) : this.angles];
    this.parent?.children.delete(this);
    this.parent = parent;
    parent?.children.add(this);
    this.moveInWorld(origin, angles);
  }

  protected inputs(): Inputs {
    const remove = (): void => this.game.remove(this);
    const inputs: Inputs = {
      kill: remove,
      killhierarchy: remove,
      addoutput: (signal) => this.addOutput(signal),
      setparent: (signal) => this.setParent(this.game.entities.first(signal.value, signal)),
      clearparent: () => this.setParent(undefined),
      // The file has no attachments, so the parent's origin stands in for them.
      setparentattachment: () => this.parent && this.moveTo(ZERO, ZERO),
      disabledraw: () => (this.isSeen = false),
      enabledraw: () => (this.isSeen = true),
    };
    for (const n of [1, 2, 3, 4]) inputs[`fireuser${n}`] = ({ activator }) => this.fire(`onuser${n}`, activator);
    if (this.body || this.actor.kind === 'prop') inputs.color = (signal) => this.setKey('rendercolor', signal.value);
    return inputs;
  }

  /** `Enable`, `Disable` and `Toggle`. The older engines' `Use` may say "on" or "off". */
  protected switchInputs(set: (isOn: boolean, signal: Signal) => unknown = (isOn) => (this.isEnabled = isOn)): Inputs {
    return {
      enable: (signal) => set(true, signal),
      disable: (signal) => set(false, signal),
      toggle: (signal) => set(!this.isEnabled, signal),
      use: (signal) => set(signal.value === 'on' || (signal.value !== 'off' && !this.isEnabled), signal),
    };
  }

  /** `key` is in lower case. A number among the settings can be set by its own name. */
  protected setKey(key: string, value: string): void {
    const settings = this.settings as Record<string, unknown>;
    if (key === 'targetname') this.game.rename(this, value.toLowerCase());
    else if (key === 'origin') this.moveInWorld(vectorOf({ value }), anglesOf(this.pose));
    else if (key === 'angles') this.moveInWorld(this.position, vectorOf({ value }));
    else if (key === 'rendermode') this.isSeen = numberOf({ value }) !== 10;
    else if (key === 'rendercolor') this.setColor(vectorOf({ value }));
    else if (typeof settings[key] === 'number') settings[key] = numberOf({ value });
  }

  /** It replaces what the entity was waiting to do. Times round to ticks. */
  protected after(seconds: number, action: () => void): void {
    this.timer = { tick: this.game.ticks + Math.max(Math.round(seconds / TICK), 1), action };
    this.game.wake(this);
  }

  protected get isWaiting(): boolean {
    return this.timer !== undefined;
  }

  protected stopWaiting(): void {
    this.timer = undefined;
  }

  protected setMoving(isMoving: boolean): void {
    this.isMoving = isMoving;
    if (isMoving) this.game.wake(this);
  }

  /** Plays the first of these sounds that it has, or silences the channel if it has none. */
  protected sound(channel: string, ...occasions: string[]): void {
    const { sounds } = this.actor;
    if (sounds) this.game.cue({ kind: 'sound', entity: this, channel, name: occasions.map((each) => sounds[each]).find(Boolean) });
  }

  private setColor(bytes: Vec): void {
    this.color = perAxis((k) => bytes[k] / 255);
    this.game.cue({ kind: 'look', entity: this });
  }

  /** "key value", or "OnOutput target:input:parameter:delay:times". */
  private addOutput({ value }: Signal): void {
    const [, key, rest] = /^\s*(\S+)\s+(.*)$/s.exec(value) ?? [];
    if (!key) return;
    const [target, input, parameter, delay = '', times = ''] = rest.split(/[:,]/);
    if (input === undefined) return this.setKey(key.toLowerCase(), rest.trim());
    if (this.wires.length >= MOST_WIRES) return;
    const timing = { delay: Math.max(numberOf({ value: delay }), 0), times: Math.max(Math.trunc(numberOf({ value: times })), 0) };
    this.wires.push({ output: key.toLowerCase(), target, input: input || 'Use', parameter, ...timing });
  }

  private forgetPose(): void {
    this.knownPose = undefined;
    this.game.moved.add(this);
    for (const child of this.children) child.forgetPose();
  }
}
