import type { Actor } from '../../format/gameplay.ts';
import { Button, Conveyor, Door, Slider } from './doors.ts';
import { Entity } from './entity.ts';
import { ActivatorFilter, AllOf } from './filters.ts';
import { Breakable, Brush, Explosion, Glow, Light, Particles, Prop } from './fixtures.ts';
import type { Game } from './game.ts';
import { Auto, Branch, BranchListener, Case, Compare, Counter, Relay, Remap, Timer } from './gates.ts';
import { Ladder, SpeedModifier, Start, Teleporter } from './places.ts';
import { Pendulum, Rotator } from './rotators.ts';
import { Camera, ExposureController, Fade, FogController, Shake, Text } from './screen-effects.ts';
import { AmbientSound, Soundscape } from './sounds.ts';
import { Maker, Template } from './templates.ts';
import { PathPoint, TrackTrain, Train } from './trains.ts';
import { Catapult, Gravity, Hurt, LevelChange, Look, Push, SoundscapeTrigger, Teleport, Trigger } from './triggers.ts';

type Kind = new (game: Game, actor: Actor, rest: Actor) => Entity;

/** By the names in docs/schemas/logic.schema.json. */
const KINDS = new Map<string, Kind>(
  Object.entries({
    ...{ door: Door, button: Button, slider: Slider, conveyor: Conveyor, rotator: Rotator, pendulum: Pendulum },
    ...{ train: Train, trackTrain: TrackTrain, pathPoint: PathPoint },
    ...{ trigger: Trigger, teleport: Teleport, push: Push, hurt: Hurt, gravity: Gravity, catapult: Catapult, look: Look },
    ...{ soundscapeTrigger: SoundscapeTrigger, levelChange: LevelChange, filter: ActivatorFilter, allOf: AllOf },
    ...{ auto: Auto, relay: Relay, timer: Timer, counter: Counter, remap: Remap, case: Case, compare: Compare },
    ...{ branch: Branch, branchListener: BranchListener, template: Template, maker: Maker },
    ...{ brush: Brush, breakable: Breakable, prop: Prop, light: Light, glow: Glow, particles: Particles, explosion: Explosion },
    ...{ text: Text, fade: Fade, shake: Shake, camera: Camera, fog: FogController, exposure: ExposureController },
    ...{ sound: AmbientSound, soundscape: Soundscape, start: Start, teleporter: Teleporter, speedModifier: SpeedModifier, ladder: Ladder },
  }),
);

/** One of a kind that is not known has only the inputs that all have. */
export function createEntity(game: Game, actor: Actor, rest = actor): Entity {
  return new (KINDS.get(actor.kind) ?? Entity)(game, actor, rest);
}
