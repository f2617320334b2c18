// Entities that only pass events on. The rules are those of logicentities.cpp in the Source SDK.
import { clamp, lerp } from '../geometry.ts';
import { Entity, numberOf, type Inputs } from './entity.ts';
import type { Signal } from './event-queue.ts';

export class Auto extends Entity {
  start(): void {
    this.after(0.2, () => {
      for (const output of ['onnewgame', 'onmapspawn', 'onmultinewmap', 'onmultinewround']) this.fire(output);
    });
  }
}

export class Relay extends Entity<{ once: boolean; waitsForItself: boolean }> {
  private deafUntil = -1;

  start(): void {
    if (this.wires.some(({ output }) => output === 'onspawn')) this.after(0.01, () => this.fire('onspawn', this));
  }

  protected inputs(): Inputs {
    const trigger = ({ activator }: Signal): void => this.trigger(activator);
    const cancelpending = (): void => {
      this.game.queue.cancelFrom(this);
      this.deafUntil = -1;
    };
    return { ...super.inputs(), ...this.switchInputs(), trigger, use: trigger, cancelpending };
  }

  private trigger(activator?: Entity): void {
    if (!this.isEnabled || this.game.time < this.deafUntil) return;
    const longest = this.wires.reduce((most, { output, delay = 0 }) => (output === 'ontrigger' ? Math.max(most, delay) : most), 0);
    this.fire('ontrigger', activator);
    if (this.settings.waitsForItself) this.deafUntil = this.game.time + longest + 0.001;
    if (!this.settings.once) return;
    this.deafUntil = Infinity;
    this.game.remove(this);
  }
}

export class Timer extends Entity<{ least: number; most: number; alternates: boolean }> {
  private isHigh = false;

  start(): void {
    this.restart();
  }

  protected inputs(): Inputs {
    const set = (isOn: boolean): void => {
      this.isEnabled = isOn;
      this.restart();
    };
    return {
      ...super.inputs(),
      ...this.switchInputs(set),
      firetimer: () => this.isEnabled && this.ring(),
      resettimer: () => this.restart(),
      refiretime: ({ value }) => this.setKey('refiretime', value),
      lowerrandombound: (signal) => (this.settings.least = numberOf(signal)),
      upperrandombound: (signal) => (this.settings.most = numberOf(signal)),
    };
  }

  protected setKey(key: string, value: string): void {
    if (key !== 'refiretime') return super.setKey(key, value);
    this.settings.least = this.settings.most = numberOf({ value });
    this.restart();
  }

  private restart(): void {
    if (this.isEnabled) this.after(lerp(this.settings.least, this.settings.most, this.game.random()), () => this.ring());
    else this.stopWaiting();
  }

  private ring(): void {
    this.fire(!this.settings.alternates ? 'ontimer' : this.isHigh ? 'ontimerhigh' : 'ontimerlow', this);
    this.isHigh = !this.isHigh;
    this.restart();
  }
}

export class Counter extends Entity<{ value: number; min: number; max: number }> {
  private atLimit?: string;

  start(): void {
    this.settings.value = this.clamped(this.settings.value);
  }

  protected inputs(): Inputs {
    const { settings } = this;
    const change = (result: (value: number, operand: number) => number): Inputs[string] => (signal) =>
      this.isEnabled && this.set(result(settings.value, numberOf(signal)), signal.activator);
    const setLimit = (limit: 'min' | 'max'): Inputs[string] => (signal) => {
      settings[limit] = numberOf(signal);
      this.set(settings.value, signal.activator);
    };
    return {
      ...super.inputs(),
      ...this.switchInputs(),
      add: change((value, operand) => value + operand),
      subtract: change((value, operand) => value - operand),
      multiply: change((value, operand) => value * operand),
      divide: change((value, operand) => value / (operand || 1)),
      setvalue: change((_, operand) => operand),
      use: change((value) => value + 1),
      setvaluenofire: (signal) => this.isEnabled && (settings.value = this.clamped(numberOf(signal))),
      sethitmin: setLimit('min'),
      sethitmax: setLimit('max'),
      getvalue: ({ activator }) => this.fire('ongetvalue', activator, settings.value),
    };
  }

  private get hasLimits(): boolean {
    return this.settings.min !== 0 || this.settings.max !== 0;
  }

  private clamped(value: number): number {
    const { min, max } = this.settings;
    return this.hasLimits ? clamp(value, Math.min(min, max), Math.max(min, max)) : value;
  }

  private set(value: number, activator?: Entity): void {
    const { min, max } = this.settings;
    const limit = !this.hasLimits ? undefined : value >= max ? 'onhitmax' : value <= min ? 'onhitmin' : undefined;
    if (limit && limit !== this.atLimit) this.fire(limit, activator);
    this.atLimit = limit;
    this.settings.value = this.clamped(value);
    this.fire('outvalue', activator, this.settings.value);
  }
}

export class Remap extends Entity<{ from: number[]; to: number[]; ignoresOutside: boolean; clamps: boolean }> {
  protected inputs(): Inputs {
    const { from, to, ignoresOutside, clamps } = this.settings;
    const invalue = (signal: Signal): void => {
      const share = (numberOf(signal) - from[0]) / (from[1] - from[0] || 1);
      if (!this.isEnabled || (ignoresOutside && share !== clamp(share, 0, 1))) return;
      this.fire('outvalue', signal.activator, lerp(to[0], to[1], clamps ? clamp(share, 0, 1) : share));
    };
    return { ...super.inputs(), ...this.switchInputs(), invalue };
  }
}

export class Case extends Entity<{ cases: string[] }> {
  private unpicked: string[] = [];

  protected inputs(): Inputs {
    const invalue = ({ value, activator }: Signal): void => {
      const index = this.settings.cases.findIndex((each) => each !== '' && each.toLowerCase() === value.toLowerCase());
      this.fire(index < 0 ? 'ondefault' : `oncase${String(index + 1).padStart(2, '0')}`, activator, index < 0 ? value : '');
    };
    return {
      ...super.inputs(),
      invalue,
      pickrandom: ({ activator }) => this.pick(this.connected(), activator),
      pickrandomshuffle: ({ activator }) => this.pick((this.unpicked = this.unpicked.length > 0 ? this.unpicked : this.connected()), activator),
    };
  }

  private connected(): string[] {
    return [...new Set(this.wires.map(({ output }) => output).filter((output) => output.startsWith('oncase')))];
  }

  /** Takes the one that it picks out of the list. */
  private pick(outputs: string[], activator?: Entity): void {
    for (const output of outputs.splice(Math.floor(this.game.random() * outputs.length), 1)) this.fire(output, activator);
  }
}

export class Branch extends Entity<{ value: boolean }> {
  readonly listeners = new Set<BranchListener>();

  protected inputs(): Inputs {
    const test = ({ activator }: Signal): void => this.fire(this.settings.value ? 'ontrue' : 'onfalse', activator);
    const setvalue = (signal: Signal): void => this.set(numberOf(signal) !== 0, signal.activator);
    const toggle = ({ activator }: Signal): void => this.set(!this.settings.value, activator);
    const andTest = (change: Inputs[string]): Inputs[string] => (signal) => {
      change(signal);
      test(signal);
    };
    return { ...super.inputs(), test, setvalue, toggle, setvaluetest: andTest(setvalue), toggletest: andTest(toggle) };
  }

  private set(value: boolean, activator?: Entity): void {
    this.settings.value = value;
    for (const listener of this.listeners) listener.test(activator);
  }
}

export class BranchListener extends Entity<{ branches: string[] }> {
  private branches: Branch[] = [];
  private lastOutput = '';

  start(): void {
    this.branches = this.settings.branches.flatMap((name) => this.game.entities.find(name)).filter((each) => each instanceof Branch);
    for (const branch of this.branches) branch.listeners.add(this);
  }

  /** It fires only if the answer has changed. */
  test(activator?: Entity): void {
    const count = this.branches.filter(({ settings }) => settings.value).length;
    const output = count === this.branches.length ? 'onalltrue' : count === 0 ? 'onallfalse' : 'onmixed';
    if (output !== this.lastOutput) this.fire(output, activator);
    this.lastOutput = output;
  }

  protected inputs(): Inputs {
    const test = ({ activator }: Signal): void => {
      this.lastOutput = '';
      this.test(activator);
    };
    return { ...super.inputs(), test };
  }
}

export class Compare extends Entity<{ value: number; other: number }> {
  protected inputs(): Inputs {
    const { settings } = this;
    const compare = ({ activator }: Signal): void => {
      const outputs = settings.value === settings.other ? ['onequalto'] : ['onnotequalto', settings.value > settings.other ? 'ongreaterthan' : 'onlessthan'];
      for (const output of outputs) this.fire(output, activator, settings.value);
    };
    const setvalue = (signal: Signal): number => (settings.value = numberOf(signal));
    return {
      ...super.inputs(),
      compare,
      setvalue,
      setvaluecompare: (signal) => {
        setvalue(signal);
        compare(signal);
      },
      setcomparevalue: (signal) => (settings.other = numberOf(signal)),
    };
  }
}
