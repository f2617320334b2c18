import { addScaled, clamp, type Vec } from '../geometry.ts';
import { TICK } from './cues.ts';
import { Entity, numberOf, type Inputs } from './entity.ts';

interface RotatorSettings {
  /** A unit of the angle that it changes. */
  axis: Vec;
  /** In degrees a second. */
  speed: number;
  /** 0 if it is at full speed at once. It slows half as fast. */
  acceleration: number;
  /** Negative if it waits for an input. */
  startsAfter: number;
}

export class Rotator extends Entity<RotatorSettings> {
  speed = 0;
  private wanted = 0;
  private direction = 1;

  start(): void {
    if (this.settings.startsAfter >= 0) this.after(this.settings.startsAfter, () => this.spin(1));
  }

  protected inputs(): Inputs {
    const toggle = (): void => this.spin(this.wanted === 0 ? this.direction : 0);
    return {
      ...super.inputs(),
      start: () => this.spin(this.direction),
      stop: () => this.spin(0),
      toggle,
      use: toggle,
      startforward: () => this.spin(1),
      startbackward: () => this.spin(-1),
      setspeed: (signal) => this.spin(clamp(numberOf(signal), -1, 1)),
      reverse: () => (this.wanted === 0 ? (this.direction *= -1) : this.spin(-this.wanted)),
    };
  }

  protected setKey(key: string, value: string): void {
    super.setKey(key === 'maxspeed' ? 'speed' : key, value);
  }

  protected move(): void {
    const { axis, speed, acceleration } = this.settings;
    const goal = this.wanted * speed;
    const change = (acceleration || Infinity) * TICK * (Math.abs(goal) < Math.abs(this.speed) ? 0.5 : 1);
    this.speed += clamp(goal - this.speed, -change, change);
    this.moveTo(this.origin, addScaled(this.angles, axis, this.speed * TICK));
    if (this.speed !== 0 || goal !== 0) return;
    this.setMoving(false);
    this.sound('move');
  }

  /** `share` is of its full speed, and has a sign. */
  private spin(share: number): void {
    this.stopWaiting();
    if (share !== 0 && !this.isMoving) this.sound('move', 'move');
    this.wanted = share;
    this.direction = Math.sign(share) || this.direction;
    this.setMoving(true);
  }
}

/** It swings from where it was built to `swing`, always pulled to the middle with the same force. */
export class Pendulum extends Entity<{ swing: Vec; period: number }> {
  private seconds = 0;

  start(): void {
    this.setMoving(this.isEnabled);
  }

  protected inputs(): Inputs {
    return { ...super.inputs(), ...this.switchInputs((isOn) => this.setMoving((this.isEnabled = isOn))) };
  }

  protected move(): void {
    const before = this.share();
    this.seconds += TICK;
    this.moveTo(this.origin, addScaled(this.angles, this.settings.swing, this.share() - before));
  }

  private share(): number {
    const quarters = 2 - Math.abs((((4 * this.seconds) / this.settings.period) % 4) - 2);
    return quarters < 1 ? quarters ** 2 / 2 : 1 - (2 - quarters) ** 2 / 2;
  }
}
