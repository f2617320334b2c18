// Ties a loaded file, the camera and the renderer together. The page and the tests both drive this.
import * as THREE from 'three';
import type { Vector3 } from './format/document.ts';
import { loadGameData } from './format/gameplay.ts';
import { MapFile } from './format/map-file.ts';
import { Renderer } from './render/renderer.ts';
import { Settings } from './render/settings.ts';
import { World, type PlacedNode } from './render/world.ts';
import { Session, type Audience } from './session.ts';
import type { Wish } from './simulation/walking/walker.ts';

/** The game's 90 degrees across a 4:3 screen, from top to bottom. */
const MAP_FIELD_OF_VIEW = 73.74;
const MODEL_FIELD_OF_VIEW = 35;

export class Player {
  readonly settings = new Settings();
  readonly camera = new THREE.PerspectiveCamera();
  readonly renderer: Renderer;
  world?: World;
  /** The running game, once it has been started. */
  session?: Session;
  /** The point that the camera circles, when a model is shown. */
  orbitCentre?: THREE.Vector3;
  private time = 0;
  private isMetering = false;

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.renderer = new Renderer(canvas, this.settings);
    this.camera.rotation.order = 'YXZ';
  }

  /** Replaces what is shown, unless the new file cannot be read. */
  async show(bytes: ArrayBuffer, imagePrefix = ''): Promise<World> {
    const world = await World.load(await MapFile.parse(bytes, imagePrefix));
    await this.renderer.prepare(world, this.camera);
    this.endGame();
    // What is wrong with the last file must not keep the next from being shown.
    await this.world?.dispose().catch(() => undefined);
    this.world = world;
    this.time = 0;
    this.goToStart();
    return world;
  }

  /** Runs the logic of the map that is shown, if it has any. Without it, the map only plays its `ambient` animation. */
  async startGame(audience: Audience): Promise<void> {
    const { world } = this;
    const data = world && (await loadGameData(world.file.json, (index) => world.file.bufferView(index)));
    if (data) this.session = new Session(data, world, this.camera, this.settings, audience);
  }

  endGame(): void {
    this.session?.dispose();
    this.session = undefined;
  }

  /** Throws if the camera of the last frame had a NaN or an infinity, with which a frame is blank but raises no error. */
  checkView(): void {
    const { matrixWorld, projectionMatrix } = this.camera;
    if (![...matrixWorld.elements, ...projectionMatrix.elements].every(Number.isFinite)) throw new Error('its scale or its start is not a usable number');
  }

  cameras(): PlacedNode[] {
    const found = this.world?.nodes.filter(({ node }) => node.camera !== undefined) ?? [];
    return found.sort((a, b) => (a.node.camera ?? 0) - (b.node.camera ?? 0));
  }

  lookThrough(index: number): void {
    const cameras = this.cameras();
    const source = cameras[index]?.object;
    if (!source) throw new Error(`no camera ${index}: the file has ${cameras.length}`);
    this.session?.setWalking(false);
    source.getWorldPosition(this.camera.position);
    source.getWorldQuaternion(this.camera.quaternion);
    if (source instanceof THREE.PerspectiveCamera) this.camera.fov = source.fov;
  }

  /** In the file's own axes and units. */
  lookFrom(from: Vector3, to: Vector3): void {
    this.session?.setWalking(false);
    this.camera.position.set(...from);
    this.camera.lookAt(...to);
  }

  goToStart(): void {
    if (!this.world) return;
    const { isModel } = this.world.file;
    this.camera.fov = isModel ? MODEL_FIELD_OF_VIEW : MAP_FIELD_OF_VIEW;
    this.orbitCentre = undefined;
    if (this.session?.isWalking && this.session.walkFromStart()) return;
    if (this.cameras().length > 0) return this.lookThrough(0);
    const bounds = new THREE.Box3().setFromObject(this.world.group('world') ?? this.world.file.gltf.scene ?? this.world.scene, true);
    const { center, radius } = bounds.isEmpty() ? new THREE.Sphere(undefined, 1) : bounds.getBoundingSphere(new THREE.Sphere());
    const distance = radius / Math.sin(THREE.MathUtils.degToRad(this.camera.fov / 2));
    this.camera.position.set(0.8, 0.35, 0.6).setLength(distance).add(center);
    this.camera.lookAt(center);
    if (isModel) this.orbitCentre = center;
  }

  advance(seconds: number, takeWish?: () => Wish): void {
    const runs = this.settings.isOn('animation');
    if (runs) this.time += seconds;
    // Nobody can walk in a game that stands still.
    this.session?.advance(runs || this.session.isWalking ? seconds : 0, takeWish);
    this.world?.autoExposure?.advance(seconds);
  }

  draw(): void {
    const { world } = this;
    if (!world) return;
    this.session?.prepareFrame();
    this.renderer.draw(world, this.camera, this.time);
    if (!world.autoExposure || this.isMetering) return;
    this.isMetering = true;
    // A reading fails only when the GPU is lost, which the page reports by itself.
    const done = (): boolean => (this.isMetering = false);
    this.renderer.meter(world).then(done, done);
  }

  /**
   * The view as the data URL of a PNG, once the exposure has adapted to it. `time` is in seconds;
   * without one, all is at rest.
   */
  async snapshot(time?: number): Promise<string> {
    const ADAPTING_FRAMES = 3;
    const { world } = this;
    if (!world) throw new Error('no file is shown');
    this.session?.prepareFrame();
    for (let i = 0; i < ADAPTING_FRAMES && world.autoExposure; i++) {
      this.renderer.draw(world, this.camera, time);
      await this.renderer.meter(world);
      world.autoExposure.jump();
    }
    this.renderer.draw(world, this.camera, time);
    return this.canvas.toDataURL('image/png');
  }
}
