// The visitor as the map's logic sees him: what he rides, touches, uses and dies of.
import { Contents } from '../collision/body.ts';
import { SOLIDS, type Filter } from '../collision/space.ts';
import { add, anglesFacing, boxAround, combined, distance, dot, inverse, length, level, moved, nearestIn, placedAt, scale, subtract, touches, unit, ZERO, type Transform, type Vec } from '../geometry.ts';
import { Depth, NO_WISH, type Wish } from '../walking/walker.ts';
import { TICK } from './cues.ts';
import { Entity, numberOf, vectorOf, type Inputs } from './entity.ts';
import { Start } from './places.ts';
import { FogController } from './screen-effects.ts';

const FULL_HEALTH = 100;
const USE_REACH = 80;
/** What is not under the crosshair can be used within this cosine of it. */
const USE_COSINE = 0.8;
const SHOT = { reach: 4096, damage: 50 };
const TRAPPED_TICKS = 40;
const STRIDE = 110;

const VOLUMES: Filter<Entity> = { contents: Contents.trigger, accepts: () => true };
const TARGETS: Filter<Entity> = {
  contents: Contents.solid | Contents.trigger,
  accepts: (entity) => entity.isSolid || entity.isUsable || entity.actor.settings?.shootable === true,
};

export class PlayerEntity extends Entity {
  health = FULL_HEALTH;
  /** While he flies, nothing touches him. */
  isWalking = false;
  /** How often he has been put somewhere else at once, and how often each cause sent him to a start. */
  teleports = 0;
  readonly deaths = { hurt: 0, crushed: 0, fell: 0 };
  private inside = new Set<Entity>();
  private lastWish = NO_WISH;
  private lastStart = ZERO;
  private ride?: { entity: Entity; pose: Transform; velocity: Vec };
  private trappedTicks = 0;
  private sinceStep = 0;

  get pose(): Transform {
    return placedAt(this.game.walker.feet, [0, this.game.walker.yaw, 0]);
  }

  /** The likeliest first. */
  starts(): Start[] {
    const all = [...this.game.entities.all].filter((entity) => entity instanceof Start);
    return all.sort((a, b) => Number(b.isEnabled) - Number(a.isEnabled) || a.settings.rank - b.settings.rank);
  }

  /** At the first start with room for him, from the one of this number on. Without any, where he last began. */
  spawn(number = 0): void {
    const { walker } = this.game;
    const starts = this.starts();
    Object.assign(walker, { velocity: ZERO, isDucked: false, gravityScale: 1, speedScale: 1 });
    this.health = FULL_HEALTH;
    this.game.camera?.setActive(false);
    const ordered = starts.map((_, i) => starts[(number + i) % starts.length]);
    const start = ordered.find((each) => walker.settleAt(each.feet)) ?? ordered[0];
    this.teleport(start?.feet ?? this.lastStart, start?.angles);
  }

  /** Begins to walk, with his eyes at this point. */
  land(eye: Vec): void {
    const { walker } = this.game;
    this.lastStart = subtract(eye, subtract(walker.eye, walker.feet));
    this.isWalking = true;
    walker.velocity = ZERO;
    this.teleport(this.lastStart);
  }

  teleport(feet: Vec, angles?: Vec): void {
    const { walker } = this.game;
    walker.arriveAt(feet);
    if (angles) [walker.pitch, walker.yaw] = [((angles[0] + 540) % 360) - 180, angles[1]];
    this.ride = undefined;
    this.trappedTicks = 0;
    this.teleports++;
  }

  moveInWorld(origin: Vec, angles: Vec): void {
    this.teleport(origin, angles);
  }

  setParent(): void {
    // He rides what he stands on, and nothing else.
  }

  hurt(damage: number): void {
    if (!this.isWalking) return;
    this.health = Math.min(this.health - damage, Math.max(this.health, FULL_HEALTH));
    if (damage > 0) this.game.cue({ kind: 'fade', color: [0.6, 0, 0], alpha: 0.4, seconds: 0.4, hold: 0, clears: true });
    if (this.health <= 0) this.die('hurt');
  }

  /** What the use key would act on. A prop that hangs from a door or a button stands for it. */
  findUsable(): Entity | undefined {
    const { walker, space, usables } = this.game;
    const { eye, gaze } = walker;
    for (let aimed = space.ray(eye, scale(gaze, USE_REACH), TARGETS)?.owner; aimed; aimed = aimed.parent) if (aimed.isUsable) return aimed;
    let best: { entity?: Entity; cosine: number } = { cosine: USE_COSINE };
    for (const entity of usables) {
      const way = subtract(nearestIn(entity.field ?? entity.body?.box ?? boxAround(entity.position, [24, 24, 48]), eye), eye);
      const cosine = length(way) === 0 ? 1 : dot(unit(way), gaze);
      if (length(way) > USE_REACH || cosine <= best.cosine || !entity.isUsable) continue;
      const wall = space.ray(eye, way, SOLIDS);
      if (!wall || (1 - wall.share) * length(way) < 8) best = { entity, cosine };
    }
    return best.entity;
  }

  /** One tick, after the movers have moved. */
  act(wish: Wish): void {
    const { walker, space } = this.game;
    walker.touched.clear();
    if (this.isWalking) {
      this.followRide();
      if (this.getFree()) this.walk(this.game.camera?.settings.freezes ? NO_WISH : wish);
      if (wish.use && !this.lastWish.use) this.findUsable()?.press?.(this);
      if (wish.attack && !this.lastWish.attack) space.ray(walker.eye, scale(walker.gaze, SHOT.reach), TARGETS)?.owner?.hurt?.(SHOT.damage, this);
      for (const entity of walker.touched) entity.touch?.(this);
    }
    this.lastWish = wish;
    this.touchVolumes();
    if (this.children.size > 0) this.moveTo(ZERO);
    if (this.isWalking && !touches(walker.box, this.game.playable)) this.die('fell');
  }

  protected inputs(): Inputs {
    const { addoutput, fireuser1, fireuser2, fireuser3, fireuser4 } = super.inputs();
    const setfogcontroller: Inputs[string] = ({ value }) => {
      const controller = this.game.entities.first(value);
      if (controller instanceof FogController) (this.game.fogController = controller).show();
    };
    return {
      ...{ addoutput, fireuser1, fireuser2, fireuser3, fireuser4, setfogcontroller },
      kill: () => this.hurt(Infinity),
      sethealth: ({ value }) => this.setKey('health', value),
      showmessage: ({ value }) => this.game.say(value),
    };
  }

  protected setKey(key: string, value: string): void {
    const { walker } = this.game;
    if (key === 'health') this.health = numberOf({ value });
    else if (key === 'gravity') walker.gravityScale = numberOf({ value }) || 1;
    else if (key === 'origin') this.teleport(vectorOf({ value }));
    else if (key === 'basevelocity') Object.assign(walker, { velocity: add(walker.velocity, vectorOf({ value })), ground: undefined });
    else if (key === 'targetname') super.setKey(key, value);
    if (this.health <= 0) this.die('hurt');
  }

  private die(cause: keyof PlayerEntity['deaths']): void {
    this.deaths[cause]++;
    const starts = this.starts();
    const alike = starts.filter(({ settings, isEnabled }) => settings.rank === starts[0].settings.rank && isEnabled === starts[0].isEnabled);
    this.spawn(Math.floor(this.game.random() * alike.length));
    this.game.cue({ kind: 'fade', color: ZERO, alpha: 1, seconds: 0.6, hold: 0, clears: true });
  }

  /** He goes along with what he stands on, and turns with it. */
  private followRide(): void {
    const { ride } = this;
    const { walker } = this.game;
    if (!ride || ride.pose === ride.entity.pose) return;
    const change = combined(ride.entity.pose, inverse(ride.pose));
    const way = subtract(moved(change, walker.feet), walker.feet);
    walker.shift(way, { contents: Contents.solid, accepts: (entity) => entity.isSolid && !this.game.moved.has(entity) });
    walker.yaw += anglesFacing(change.axes[0])[1];
    ride.velocity = scale(way, 1 / TICK);
  }

  private getFree(): boolean {
    const traps = this.game.walker.squeezeOut();
    for (const { owner } of traps) for (let mover = owner; mover; mover = mover.parent) mover.block?.(this);
    this.trappedTicks = traps.length > 0 ? this.trappedTicks + 1 : 0;
    if (this.trappedTicks > TRAPPED_TICKS) this.die('crushed');
    if (this.ride) this.ride.pose = this.ride.entity.pose;
    return traps.length === 0;
  }

  private walk(wish: Wish): void {
    const { walker } = this.game;
    const before = walker.feet;
    walker.step(wish, TICK);
    const { ground, ladder, depth } = walker;
    if (this.ride && !ground) walker.velocity = add(walker.velocity, level(this.ride.velocity));
    this.ride = ground?.owner && { entity: ground.owner, pose: ground.owner.pose, velocity: ZERO };
    if (ground || ladder) this.sinceStep += distance(before, walker.feet);
    if (this.sinceStep < STRIDE) return;
    this.sinceStep = 0;
    this.game.cue({ kind: 'step', surface: ladder ? 'ladder' : depth > Depth.dry ? 'water' : (ground?.piece.material ?? '') });
  }

  private touchVolumes(): void {
    const { walker, space, fields } = this.game;
    const inside = new Set<Entity>();
    if (this.isWalking) {
      for (const { owner } of space.overlaps(walker.centre, walker.half, VOLUMES)) if (owner) inside.add(owner);
      const { box } = walker;
      for (const entity of fields) if (entity.field && touches(entity.field, box)) inside.add(entity);
    }
    for (const entity of this.inside) if (!inside.has(entity)) entity.release?.(this);
    this.inside = inside;
    const { teleports } = this;
    // Once one of them has sent him elsewhere, he is in none of the rest.
    for (const entity of inside) if (teleports === this.teleports) entity.hold?.(this);
  }
}
