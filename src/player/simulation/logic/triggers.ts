// Volumes that act on the player.
import { add, addScaled, anglesOf, boxFrom, distance, dot, forwardOf, scale, subtract, unit, UP, type Vec } from '../geometry.ts';
import { TICK } from './cues.ts';
import { Entity, numberOf, type Inputs } from './entity.ts';
import { isAllowedBy } from './filters.ts';
import { Soundscape } from './sounds.ts';

interface TriggerSettings {
  acceptsPlayers: boolean;
  filter?: string;
  /** Negative if it fires once. */
  wait: number;
  shootable?: boolean;
  field?: number[];
}

export class Trigger<Settings extends object = object> extends Entity<TriggerSettings & Settings> {
  private isHolding = false;
  private restsUntil = 0;

  start(): void {
    if (this.settings.field) this.field = boxFrom(this.settings.field);
  }

  hold(player: Entity): void {
    if (!this.isEnabled || !this.settings.acceptsPlayers || !isAllowedBy(this.settings.filter, this, player)) return this.release(player);
    const isNew = !this.isHolding;
    this.isHolding = true;
    if (isNew) for (const output of ['onstarttouch', 'onstarttouchall']) this.fire(output, player);
    this.affect(player, isNew);
  }

  release(player: Entity): void {
    if (this.isHolding) for (const output of ['onendtouch', 'onendtouchall']) this.fire(output, player);
    this.isHolding = false;
  }

  hurt(_damage: number, attacker?: Entity): void {
    if (this.settings.shootable) this.trigger(attacker);
  }

  protected inputs(): Inputs {
    const switches = this.switchInputs();
    const isPlain = this.actor.kind === 'trigger';
    return {
      ...super.inputs(),
      ...switches,
      disableandendtouch: switches.disable,
      use: (signal) => (isPlain && this.isEnabled ? this.trigger(signal.activator) : switches.use(signal)),
      touchtest: () => this.isEnabled && this.fire(this.isHolding ? 'ontouching' : 'onnottouching', this),
    };
  }

  /** Called in each tick that the player spends in it. */
  protected affect(player: Entity, isNew: boolean): void;
  protected affect(player: Entity): void {
    this.trigger(player);
  }

  protected trigger(activator?: Entity): void {
    if (!this.hasRested(this.settings.wait)) return;
    this.fire('ontrigger', activator);
    if (this.settings.wait < 0) this.game.remove(this);
  }

  /** If it has, it then rests for these seconds. */
  protected hasRested(seconds: number): boolean {
    if (this.game.time < this.restsUntil) return false;
    this.restsUntil = seconds < 0 ? Infinity : this.game.time + seconds - TICK / 2;
    return true;
  }
}

interface TeleportSettings {
  destination: string;
  landmark: string;
  keepsAngles: boolean;
  lift: number;
  /** Without one, the player keeps his velocity. */
  exitSpeed?: number;
}

export class Teleport extends Trigger<TeleportSettings> {
  protected setKey(key: string, value: string): void {
    if (key === 'target') this.settings.destination = value;
    else super.setKey(key, value);
  }

  protected affect(player: Entity): void {
    const { entities, walker } = this.game;
    const { keepsAngles, lift, exitSpeed } = this.settings;
    const destination = entities.first(this.settings.destination, { activator: player, sender: this });
    if (!destination) return;
    const landmark = entities.first(this.settings.landmark);
    const offset = landmark ? subtract(walker.feet, landmark.position) : scale(UP, lift);
    const angles = anglesOf(destination.pose);
    this.game.player.teleport(add(destination.position, offset), keepsAngles || landmark ? undefined : angles);
    if (exitSpeed !== undefined) walker.velocity = scale(forwardOf(angles), exitSpeed);
  }
}

export class Push extends Trigger<{ velocity: Vec; replacesVelocity: boolean; once: boolean }> {
  protected affect(): void {
    const { walker } = this.game;
    const { velocity, replacesVelocity, once } = this.settings;
    if (!replacesVelocity && !once) {
      walker.push = add(walker.push, velocity);
      return;
    }
    walker.velocity = replacesVelocity ? velocity : add(walker.velocity, velocity);
    if (velocity[2] > 0) walker.ground = undefined;
    if (once) this.game.remove(this);
  }
}

export class Hurt extends Trigger<{ damage: number; interval: number }> {
  protected inputs(): Inputs {
    return { ...super.inputs(), setdamage: (signal) => (this.settings.damage = numberOf(signal) * this.settings.interval) };
  }

  protected affect(player: Entity): void {
    if (!this.hasRested(this.settings.interval)) return;
    for (const output of ['onhurtplayer', 'onhurt']) this.fire(output, player);
    player.hurt?.(this.settings.damage, this);
  }
}

export class Gravity extends Trigger<{ scale: number }> {
  protected affect(): void {
    this.game.walker.gravityScale = this.settings.scale;
  }
}

export class Catapult extends Trigger<{ destination: string; direction: Vec; speed: number }> {
  protected affect(player: Entity): void {
    if (!this.hasRested(0.5)) return;
    const { walker, entities } = this.game;
    const { direction, speed } = this.settings;
    const goal = entities.first(this.settings.destination)?.position;
    walker.velocity = scale(direction, speed);
    if (goal) {
      // It flies for as long as the straight way would take, and so needs this much more lift.
      const seconds = distance(goal, walker.centre) / speed;
      const straight = scale(unit(subtract(goal, walker.centre)), speed);
      walker.velocity = addScaled(straight, UP, (walker.movement.gravity * walker.gravityScale * seconds) / 2);
    }
    walker.ground = undefined;
    this.fire('oncatapulted', player);
  }
}

export class Look extends Trigger<{ target: string; seconds: number; leastCosine: number }> {
  private looked = 0;

  protected affect(player: Entity, isNew: boolean): void {
    const { walker, entities } = this.game;
    const target = entities.first(this.settings.target);
    const looks = target && dot(walker.gaze, unit(subtract(target.position, walker.eye))) > this.settings.leastCosine;
    this.looked = looks ? (isNew ? 0 : this.looked) + TICK : 0;
    if (!looks || this.looked < this.settings.seconds) return;
    this.looked = 0;
    this.trigger(player);
  }
}

export class SoundscapeTrigger extends Trigger<{ soundscape: string }> {
  protected affect(_player: Entity, isNew: boolean): void {
    const found = isNew && this.game.entities.first(this.settings.soundscape);
    if (found instanceof Soundscape) found.takeOver();
  }
}

export class LevelChange extends Trigger<{ map: string; landmark: string }> {
  protected inputs(): Inputs {
    const leave = (): void => this.leave();
    return { ...super.inputs(), changelevel: leave, use: leave };
  }

  protected affect(_player: Entity, isNew: boolean): void {
    // One who has just come from that map may stand in the way back.
    if (isNew && this.game.time > 0.5) this.leave();
  }

  private leave(): void {
    const { map, landmark } = this.settings;
    this.game.say(`The way to ${map}`);
    this.game.cue({ kind: 'levelChange', map, landmark });
  }
}
