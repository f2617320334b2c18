// Entities that put the player somewhere, or change how he moves.
import { add, addScaled, anglesOf, boxFrom, centreOf, forwardOf, level, scale, subtract, UP, type Box, type Vec } from '../geometry.ts';
import { Entity, numberOf, type Inputs } from './entity.ts';

/** A lower rank is likelier to be where players start. */
export class Start extends Entity<{ rank: number; lift: number }> {
  get feet(): Vec {
    return addScaled(this.position, UP, this.settings.lift);
  }

  protected inputs(): Inputs {
    const { enable, disable } = this.switchInputs();
    return { ...super.inputs(), enable, disable };
  }
}

export class Teleporter extends Entity<{ target: string }> {
  protected inputs(): Inputs {
    const teleport: Inputs[string] = (signal) => this.game.entities.first(this.settings.target, signal)?.moveInWorld(this.position, anglesOf(this.pose));
    return { ...super.inputs(), teleport };
  }
}

export class SpeedModifier extends Entity {
  protected inputs(): Inputs {
    return { ...super.inputs(), modifyspeed: (signal) => (this.game.walker.speedScale = Math.max(numberOf(signal), 0)) };
  }
}

/** Half-Life 2's ladder, which is a line for the feet to follow. The use key gets on it. */
export class Ladder extends Entity<{ ends: number[] }> {
  private readonly ends: Box = boxFrom(this.settings.ends);

  get isUsable(): boolean {
    return this.isEnabled;
  }

  start(): void {
    const { min, max } = this.ends;
    const margin: Vec = [16, 16, 0];
    const [low, high] = min[2] < max[2] ? [min, max] : [max, min];
    const corner = (pick: (a: number, b: number) => number, z: number): Vec => [pick(min[0], max[0]), pick(min[1], max[1]), z];
    this.field = { min: subtract(corner(Math.min, low[2]), margin), max: add(corner(Math.max, high[2]), margin) };
  }

  press(): void {
    const { walker } = this.game;
    if (!this.field) return;
    walker.shift(level(subtract(centreOf(this.field), walker.feet)));
    walker.isOnRail = true;
  }

  release(): void {
    const { walker } = this.game;
    // At the top, it sets the player down on the floor ahead.
    if (walker.isOnRail) walker.velocity = addScaled(scale(forwardOf([0, walker.yaw, 0]), 120), UP, 160);
    walker.isOnRail = false;
  }

  protected inputs(): Inputs {
    const { enable, disable } = this.switchInputs();
    return { ...super.inputs(), enable, disable };
  }
}
