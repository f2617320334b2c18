// What is switched, broken or animated where it stands.
import { centreOf, distance } from '../geometry.ts';
import { Entity, numberOf, type Inputs } from './entity.ts';

export class Brush extends Entity<{ solidFollows: boolean }> {
  protected inputs(): Inputs {
    // One that starts enabled and unseen is hidden by its render mode, which no input changes.
    const canBeSeen = this.isSeen || !this.isEnabled;
    const set = (isOn: boolean): void => {
      this.isEnabled = isOn;
      this.isSeen = isOn && canBeSeen;
      if (this.settings.solidFollows) this.isSolid = isOn;
    };
    return { ...super.inputs(), ...this.switchInputs(set) };
  }
}

export class Breakable extends Entity<{ health: number; shootable: boolean; breaksOnTouch: boolean; breaksUnderfoot: boolean }> {
  private isBroken = false;

  touch(player: Entity): void {
    const isUnderfoot = this.game.walker.ground?.owner === this;
    if (this.settings.breaksOnTouch) this.shatter(player);
    else if (this.settings.breaksUnderfoot && isUnderfoot && !this.isWaiting) this.after(0.1, () => this.shatter(player));
  }

  hurt(damage: number, attacker?: Entity): void {
    if (this.settings.shootable) this.setHealth(this.settings.health - damage, attacker);
  }

  protected inputs(): Inputs {
    const shatter: Inputs[string] = ({ activator }) => this.shatter(activator);
    return {
      ...super.inputs(),
      break: shatter,
      use: shatter,
      sethealth: (signal) => this.setHealth(numberOf(signal), signal.activator),
      addhealth: (signal) => this.setHealth(this.settings.health + numberOf(signal), signal.activator),
      removehealth: (signal) => this.setHealth(this.settings.health - numberOf(signal), signal.activator),
    };
  }

  private setHealth(health: number, activator?: Entity): void {
    this.settings.health = health;
    this.fire('onhealthchanged', activator, health);
    if (health <= 0) this.shatter(activator);
  }

  private shatter(activator?: Entity): void {
    if (this.isBroken) return;
    this.isBroken = true;
    this.sound('voice', 'break');
    this.fire('onbreak', activator);
    this.game.remove(this);
  }
}

export class Prop extends Entity<{ skin: number; sequence: string }> {
  /** What an input has it play, and how many of its seconds had passed at what time. */
  playing?: { name: string; seconds: number; since: number };
  private rate = 1;

  /** How far into `playing` it is. */
  get playedSeconds(): number {
    return this.playing ? this.playing.seconds + (this.game.time - this.playing.since) * this.rate : 0;
  }

  protected inputs(): Inputs {
    const show = (): boolean => (this.isSeen = true);
    const hide = (): boolean => (this.isSeen = false);
    return {
      ...super.inputs(),
      enable: show,
      turnon: show,
      disable: hide,
      turnoff: hide,
      enablecollision: () => (this.isSolid = true),
      disablecollision: () => (this.isSolid = false),
      skin: ({ value }) => this.setKey('skin', value),
      setanimation: ({ value }) => this.play(value.trim().toLowerCase()),
      setanimationnoreset: ({ value }) => this.playing?.name !== value.trim().toLowerCase() && this.play(value.trim().toLowerCase()),
      setdefaultanimation: ({ value }) => (this.settings.sequence = value.trim().toLowerCase()),
      setplaybackrate: (signal) => this.play(this.playing?.name ?? this.settings.sequence, this.playedSeconds, numberOf(signal)),
      break: ({ activator }) => {
        this.fire('onbreak', activator);
        this.game.remove(this);
      },
    };
  }

  protected setKey(key: string, value: string): void {
    super.setKey(key, value);
    if (key === 'skin') this.game.cue({ kind: 'look', entity: this });
  }

  private play(name: string, seconds = 0, rate = 1): void {
    const sequence = this.game.sequences.get(this.rest.entityIndex)?.get(name);
    this.playing = { name, seconds, since: this.game.time };
    this.rate = rate;
    this.stopWaiting();
    if (seconds === 0) this.fire('onanimationbegun', this);
    if (!sequence || sequence.loops || rate <= 0) return;
    this.after((sequence.seconds - seconds) / rate, () => {
      this.fire('onanimationdone', this);
      if (this.settings.sequence) this.play(this.settings.sequence);
    });
  }
}

/** "a" is dark and "m" is normal. A pattern has a letter for each tenth of a second. */
const brightnessOf = (letter: number): number => Math.max(letter - 'a'.charCodeAt(0), 0) / 12;

export class Light extends Entity<{ style: number; pattern: string }> {
  private shown = this.isEnabled ? this.settings.pattern || 'm' : 'a';

  protected inputs(): Inputs {
    const set = (isOn: boolean): void => {
      this.isEnabled = isOn;
      this.show(isOn ? this.settings.pattern || 'm' : 'a');
    };
    const switches = this.switchInputs(set);
    return {
      ...super.inputs(),
      ...switches,
      turnon: switches.enable,
      turnoff: switches.disable,
      setpattern: ({ value }) => {
        this.settings.pattern = value;
        set(true);
      },
      fadetopattern: ({ value }) => this.fadeTo(value || 'm'),
    };
  }

  private show(pattern: string): void {
    this.stopWaiting();
    this.shown = pattern.toLowerCase();
    this.game.cue({ kind: 'style', style: this.settings.style, values: [...this.shown].map((letter) => brightnessOf(letter.charCodeAt(0))) });
  }

  /** By one letter in each tenth of a second. */
  private fadeTo(pattern: string): void {
    const [now, goal] = [this.shown.charCodeAt(0), pattern.toLowerCase().charCodeAt(0)];
    this.isEnabled = true;
    this.show(now === goal ? pattern : String.fromCharCode(now + Math.sign(goal - now)));
    if (now !== goal) this.after(0.1, () => this.fadeTo(pattern));
  }
}

/** A sprite, a beam or a spotlight. It is drawn while it is enabled. */
export class Glow extends Entity {
  protected inputs(): Inputs {
    const { enable, disable, toggle, use } = this.switchInputs();
    return {
      ...super.inputs(),
      ...{ showsprite: enable, turnon: enable, lighton: enable },
      ...{ hidesprite: disable, turnoff: disable, lightoff: disable },
      ...{ togglesprite: toggle, toggle, use },
    };
  }
}

interface ParticleSettings {
  effect: string;
  /** The names of control points 1 and onwards. */
  points: string[];
  /** If it has one, it gives a burst now and then. */
  longestPause?: number;
}

export class Particles<Settings extends object = object> extends Entity<ParticleSettings & Settings> {
  /** How often its effect has been started. */
  starts = 0;

  start(): void {
    if (this.isEnabled) this.burst();
  }

  protected inputs(): Inputs {
    const set = (isOn: boolean): void => {
      if (isOn && !this.isEnabled) this.burst();
      if (!isOn) this.stopWaiting();
      this.isEnabled = isOn;
    };
    const { enable, disable, toggle, use } = this.switchInputs(set);
    return {
      ...super.inputs(),
      ...{ start: enable, turnon: enable, startspark: enable, startfire: enable },
      ...{ stop: disable, stopplayendcap: disable, destroyimmediately: disable, turnoff: disable, stopspark: disable, extinguish: disable, disable },
      ...{ toggle, togglespark: toggle, use },
      sparkonce: () => {
        this.burst();
        set(false);
      },
    };
  }

  protected burst(): void {
    const { longestPause } = this.settings;
    this.starts++;
    this.sound('voice', 'burst');
    if (longestPause !== undefined) this.after(0.1 + longestPause * this.game.random(), () => this.burst());
  }
}

export class Explosion extends Particles<{ damage: number; radius: number; once: boolean }> {
  protected inputs(): Inputs {
    const explode = (): void => this.explode();
    return { ...super.inputs(), explode, use: explode };
  }

  /** Its damage falls evenly to nothing at its radius. */
  private explode(): void {
    const { damage, radius, once } = this.settings;
    if (once && this.starts > 0) return;
    this.burst();
    for (const entity of damage > 0 ? this.game.entities.all : []) {
      const share = entity.hurt ? 1 - distance(entity.body ? centreOf(entity.body.box) : entity.position, this.position) / radius : 0;
      if (share > 0) entity.hurt?.(damage * share, this);
    }
  }
}
