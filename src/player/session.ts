// One visit to a map: runs its game in ticks, and keeps the picture and the sound in step with it.
import * as THREE from 'three';
import { Soundtrack } from './audio/soundtrack.ts';
import type { GameData } from './format/gameplay.ts';
import { EntityViews } from './render/entity-views.ts';
import { ParticleMeshes } from './render/particle-meshes.ts';
import type { Settings } from './render/settings.ts';
import { TriggerVolumes } from './render/trigger-volumes.ts';
import type { World } from './render/world.ts';
import { addScaled, anglesFacing, anglesOf, clamp, DEGREE, forwardOf, mix, perAxis, subtract, UP, ZERO, type Vec } from './simulation/geometry.ts';
import { TICK, type Cue, type ShakeCue } from './simulation/logic/cues.ts';
import { Glow } from './simulation/logic/fixtures.ts';
import { Game } from './simulation/logic/game.ts';
import { ParticleEffects } from './simulation/particles/effects.ts';
import { NO_WISH, type Wish } from './simulation/walking/walker.ts';

/** The eyes follow the feet up a step at this many units a second. */
const STEP_SMOOTHING = 150;
/** A smaller rise in one tick, in units, is not smoothed. */
const LOWEST_STEP = 3;
/** Particles are run if the visible sets allow anything this near their entity. */
const PARTICLE_REACH = 256;

export interface Audience {
  /** Takes every cue, after the session has. */
  cue: (cue: Cue) => void;
  caption: (text: string) => void;
}

export class Session {
  readonly game: Game;
  readonly soundtrack?: Soundtrack;
  readonly particles: ParticleEffects;
  private readonly views: EntityViews;
  private readonly particleMeshes: ParticleMeshes;
  private readonly volumes: TriggerVolumes;
  private readonly cues: Cue[] = [];
  /** The seconds that have passed since the last tick. */
  private lag = 0;
  private earlierEye = ZERO;
  private stepLag = 0;
  private shake?: ShakeCue & { since: number };

  constructor(
    data: GameData,
    private readonly world: World,
    private readonly camera: THREE.Camera,
    private readonly settings: Settings,
    private readonly audience: Audience,
  ) {
    const { file } = world;
    const { BSPTOGLB_sounds: sounds, BSPTOGLB_particles: particles } = file.json.extensions ?? {};
    this.game = new Game(data, (cue) => this.cues.push(cue));
    this.soundtrack = sounds && new Soundtrack(file, sounds, audience.caption);
    this.views = new EntityViews(world, this.game);
    this.volumes = new TriggerVolumes(world, this.game);
    const canSee = (point: Vec): boolean => world.culling.sees(new THREE.Box3().expandByPoint(file.point(point)).expandByScalar(PARTICLE_REACH * file.unit));
    this.particles = new ParticleEffects(particles?.systems ?? [], this.game, canSee);
    this.particleMeshes = new ParticleMeshes(world);
    world.effects.isShown = ({ entityIndex }) => {
      const entity = this.game.originals.get(entityIndex);
      return entity instanceof Glow && entity.isEnabled;
    };
  }

  get isWalking(): boolean {
    return this.game.player.isWalking;
  }

  /** The time of the frame, which lies between two ticks. */
  get time(): number {
    return this.game.time + this.lag;
  }

  /** Returns whether the map has a start, at which the visitor then stands. */
  walkFromStart(): boolean {
    const { player, walker } = this.game;
    if (player.starts().length === 0) return false;
    player.isWalking = true;
    player.spawn();
    this.earlierEye = walker.eye;
    this.placeCamera(1);
    return true;
  }

  /** Either begins where the camera is. A visitor who would land in a wall goes to a start. */
  setWalking(isWalking: boolean): void {
    const { player, walker } = this.game;
    player.isWalking = false;
    if (!isWalking) return;
    this.followCamera();
    player.land(this.world.file.inMap(this.camera.position));
    if (!walker.fits()) player.spawn();
    this.earlierEye = walker.eye;
  }

  /** In radians. */
  turn(right: number, down: number): void {
    const { walker } = this.game;
    walker.yaw -= right / DEGREE;
    walker.pitch = clamp(walker.pitch + down / DEGREE, -89, 89);
  }

  /** `takeWish` is asked once in each tick. */
  advance(seconds: number, takeWish: () => Wish = () => NO_WISH): void {
    if (!this.isWalking) this.followCamera();
    for (this.lag += seconds; this.lag >= TICK; this.lag -= TICK) this.tick(takeWish());
    if (this.isWalking) this.placeCamera(this.lag / TICK);
    const { walker } = this.game;
    this.soundtrack?.update(this.game, this.world.file.inMap(this.camera.position), forwardOf([0, walker.yaw - 90, 0]));
  }

  /** Call it before each frame. */
  prepareFrame(): void {
    this.views.update(this.lag / TICK, this.settings);
    this.volumes.update(this.settings.isOn('volumes'));
    this.particleMeshes.update(this.settings.isOn('particles') ? this.particles.systems() : [], this.camera);
  }

  dispose(): void {
    void this.soundtrack?.mixer.context.close();
  }

  private tick(wish: Wish): void {
    const { game } = this;
    const { walker, player } = game;
    const before = { eye: walker.eye, height: walker.feet[2], teleports: player.teleports, ground: walker.ground };
    game.tick(wish);
    const isTeleport = player.teleports !== before.teleports;
    const rise = walker.feet[2] - before.height;
    const isStep = !isTeleport && before.ground && walker.ground?.normal[2] === 1 && Math.abs(rise) > LOWEST_STEP && !(walker.ground.owner && game.moved.has(walker.ground.owner));
    const { stepHeight } = walker.movement;
    const lag = clamp(this.stepLag - (isStep ? rise : 0), -stepHeight, stepHeight);
    this.earlierEye = isTeleport ? walker.eye : addScaled(before.eye, UP, this.stepLag);
    this.stepLag = isTeleport ? 0 : Math.sign(lag) * Math.max(Math.abs(lag) - STEP_SMOOTHING * TICK, 0);
    for (const cue of this.cues.splice(0)) this.take(cue);
    this.views.afterTick();
    if (this.settings.isOn('particles')) this.particles.tick(this.world.file.inMap(this.camera.position));
  }

  private take(cue: Cue): void {
    const { world, views } = this;
    if (cue.kind === 'spawn') {
      views.add(cue.entity);
      this.particles.add(cue.entity);
    }
    if (cue.kind === 'remove') views.remove(cue.entity);
    if (cue.kind === 'look') views.refresh(cue.entity);
    if (cue.kind === 'style') world.styles.setPattern(cue.style, cue.values);
    if (cue.kind === 'fog') world.fog = cue.fog;
    if (cue.kind === 'exposure') Object.assign(world.autoExposure?.range ?? {}, cue.change);
    if (cue.kind === 'shake') this.shake = { ...cue, since: this.game.time };
    this.soundtrack?.take(cue);
    this.audience.cue(cue);
  }

  /** While the visitor flies, the game hears and looks from the camera. */
  private followCamera(): void {
    const { walker } = this.game;
    walker.feet = subtract(this.world.file.inMap(this.camera.position), subtract(walker.eye, walker.feet));
    [walker.pitch, walker.yaw] = [-this.camera.rotation.x / DEGREE, this.camera.rotation.y / DEGREE + 90];
  }

  private shakeOffset(): Vec {
    const { amplitude = 0, frequency = 0, seconds = 0, since = 0 } = this.shake ?? {};
    const left = 1 - (this.time - since) / seconds;
    if (!(left > 0) || !this.settings.isOn('shakes')) return ZERO;
    return perAxis((k) => amplitude * left ** 2 * 0.5 * Math.sin(Math.min(frequency, 60) * this.time * (1 + 0.37 * k) + k));
  }

  private placeCamera(share: number): void {
    const { walker, camera: held, entities } = this.game;
    const target = held && entities.first(held.settings.target);
    const eye = held?.position ?? mix(this.earlierEye, addScaled(walker.eye, UP, this.stepLag), share);
    const [pitch, yaw] = !held ? [walker.pitch, walker.yaw] : target ? anglesFacing(subtract(target.position, eye)) : anglesOf(held.pose);
    this.camera.position.copy(this.world.file.point(addScaled(eye, this.shakeOffset(), 1)));
    this.camera.rotation.set(-pitch * DEGREE, (yaw - 90) * DEGREE, 0);
  }
}
