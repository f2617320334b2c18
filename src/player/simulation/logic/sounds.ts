import { Contents } from '../collision/body.ts';
import type { Filter } from '../collision/space.ts';
import { clamp, distance, subtract } from '../geometry.ts';
import type { Loudness } from './cues.ts';
import { Entity, numberOf, type Inputs } from './entity.ts';

/** It is enabled while a sound that `loops` plays. */
export class AmbientSound extends Entity<Loudness & { loops: boolean; source: string }> {
  start(): void {
    if (this.isEnabled) this.play();
  }

  protected inputs(): Inputs {
    const { settings } = this;
    const set = (isOn: boolean): void => {
      if (isOn && !this.isEnabled) this.play();
      if (!isOn) this.stop();
    };
    const { enable, disable, toggle, use } = this.switchInputs(set);
    return {
      ...super.inputs(),
      ...{ playsound: enable, stopsound: disable, togglesound: toggle, use },
      volume: (signal) => {
        set(true);
        this.change(clamp(numberOf(signal) / 10, 0, 1), 0);
      },
      pitch: (signal) => {
        settings.pitch = clamp(numberOf(signal), 1, 255) / 100;
        this.change(settings.volume, 0);
      },
      fadein: (signal) => {
        set(true);
        this.change(0, 0);
        this.change(settings.volume, numberOf(signal));
      },
      fadeout: (signal) => {
        this.change(0, numberOf(signal));
        this.after(numberOf(signal), () => this.stop());
      },
    };
  }

  private play(): void {
    const { volume, pitch, level, loops, source } = this.settings;
    this.isEnabled = loops;
    this.stopWaiting();
    const sound = { name: this.actor.sounds?.play, loudness: { volume, pitch, level }, source: this.game.entities.first(source) };
    this.game.cue({ kind: 'sound', entity: this, channel: 'voice', ...sound });
  }

  private stop(): void {
    this.isEnabled = false;
    this.sound('voice');
  }

  private change(volume: number, seconds: number): void {
    this.game.cue({ kind: 'loudness', entity: this, channel: 'voice', volume, pitch: this.settings.pitch, seconds });
  }
}

const WALLS_AND_WATER: Filter<Entity> = { contents: Contents.solid | Contents.water, accepts: () => false };
const SECONDS_BETWEEN_LOOKS = 0.3;

/** The nearest that sees the player from within its radius takes over, and stays until another does. */
export class Soundscape extends Entity<{ soundscape: string; radius: number; positions: string[] }> {
  private seesPlayer = false;

  start(): void {
    // They take turns, as a look through the map is slow.
    this.after(SECONDS_BETWEEN_LOOKS * this.game.random(), () => this.look());
  }

  takeOver(): void {
    if (this.game.soundscape !== this) this.fire('onplay', this.game.player);
    this.game.soundscape = this;
  }

  protected inputs(): Inputs {
    const { enable, disable, toggle } = this.switchInputs();
    return { ...super.inputs(), enable, disable, toggleenabled: toggle };
  }

  private look(): void {
    const { walker, space, soundscape: ruling } = this.game;
    const away = distance(this.position, walker.eye);
    const isOutdone = ruling !== this && ruling?.seesPlayer && distance(ruling.position, walker.eye) <= away;
    const isNear = this.settings.radius < 0 || away < this.settings.radius;
    this.seesPlayer = this.isEnabled && isNear && !isOutdone && !space.ray(walker.eye, subtract(this.position, walker.eye), WALLS_AND_WATER);
    if (this.seesPlayer) this.takeOver();
    this.after(SECONDS_BETWEEN_LOOKS, () => this.look());
  }
}
