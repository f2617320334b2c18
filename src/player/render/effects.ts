// Sprites and beams. They face the viewer, so their corners are placed anew in each frame.
import * as THREE from 'three';
import type { Beam, Effect, Sprite } from '../format/document.ts';
import type { MapFile } from '../format/map-file.ts';
import { seededRandom } from '../simulation/random.ts';
import { MaterialState } from './material-state.ts';
import type { Materials } from './materials.ts';
import { Order, Pass } from './passes.ts';

const UP = new THREE.Vector3(0, 1, 0);
/** In map units. Only the sky is deeper than the first in the copy of the frame. */
const SUN_DEPTH = 55000;
const SUN_DISTANCE = 1000;
/** A glow is often a little inside its lamp. */
const GLOW_DEPTH_ALLOWANCE = 2;
const NOISY_SEGMENTS = 16;

export interface View {
  camera: THREE.Camera;
  time: number;
  /** Whether anything in a box of the world can be seen. */
  sees: (box: THREE.Box3) => boolean;
}

export interface EffectParts {
  file: MapFile;
  stateOf: (material: number) => MaterialState;
  materials: Materials;
  /** From the map as it starts to the world as it is now, for one effect. */
  motionOf: (effect: Effect) => () => THREE.Matrix4;
}

/** For an effect whose texture is missing: a soft spot, or a shaft, shaped like the games' own. */
function softTexture(isRound: boolean): THREE.DataTexture {
  const SIDE = 64;
  const pixels = new Uint8Array(4 * SIDE * SIDE).fill(255);
  for (let i = 0; i < SIDE * SIDE; i++) {
    const [x, y] = [i % SIDE, Math.floor(i / SIDE)].map((at) => (2 * at + 1) / SIDE - 1);
    const spot = Math.max(1 - Math.hypot(x, y), 0) ** 3.3;
    const stripe = Math.max(1 - 2 * x * x, 0) * ((1 - y) / 2) ** 1.4;
    pixels.fill(255 * (isRound ? spot : stripe), 4 * i, 4 * i + 3);
  }
  const texture = new THREE.DataTexture(pixels, SIDE, SIDE);
  texture.colorSpace = THREE.SRGBColorSpace;
  Object.assign(texture, { magFilter: THREE.LinearFilter, minFilter: THREE.LinearFilter, needsUpdate: true });
  return texture;
}

/** A strip of quads. Each joint has a left and a right corner. */
function stripOf(segments: number): THREE.BufferGeometry {
  const corners = 2 * (segments + 1);
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute('position', new THREE.BufferAttribute(new Float32Array(3 * corners), 3));
  geometry.setAttribute('uv', new THREE.BufferAttribute(new Float32Array(2 * corners), 2));
  geometry.setAttribute('vertexColor', new THREE.BufferAttribute(new Float32Array(4 * corners), 4));
  geometry.setIndex(Array.from({ length: segments }, (_, i) => [0, 1, 3, 0, 3, 2].map((k) => 2 * i + k)).flat());
  return geometry;
}

/** `across` runs from the joint's middle to its right corner. */
function setJoint(mesh: THREE.Mesh, joint: number, middle: THREE.Vector3, across: THREE.Vector3, v: number, alpha: number): void {
  const { position, uv, vertexColor } = mesh.geometry.attributes;
  for (const side of [0, 1]) {
    const { x, y, z } = middle.clone().addScaledVector(across, 2 * side - 1).sub(mesh.position);
    position.setXYZ(2 * joint + side, x, y, z);
    uv.setXY(2 * joint + side, side, v);
    vertexColor.setXYZW(2 * joint + side, 1, 1, 1, alpha);
  }
  position.needsUpdate = uv.needsUpdate = vertexColor.needsUpdate = true;
}

/** `distance` is in map units. */
function brightnessOf(sprite: Sprite, distance: number, towardsEye: THREE.Vector3, facing: THREE.Vector3 | undefined, forward: THREE.Vector3): number {
  const { clamp, inverseLerp } = THREE.MathUtils;
  let brightness = 1;
  if (sprite.fadeIn) brightness *= clamp(inverseLerp(...sprite.fadeIn, distance), 0, 1);
  if (sprite.dimsBeyond) brightness *= Math.min(1, (sprite.dimsBeyond / distance) ** 2);
  if (facing) brightness *= clamp(2 * facing.dot(towardsEye), 0, 1) ** 2;
  if (sprite.dazzles) brightness *= 0.75 * clamp(inverseLerp(0.9, 1, -forward.dot(towardsEye)), 0, 1);
  return brightness;
}

export class Effects {
  readonly group = new THREE.Group();
  private readonly updates: ((view: View) => void)[] = [];
  private readonly standIns = [false, true].map((isRound) => MaterialState.standIn(softTexture(isRound)));
  private glowsInView = false;
  /** A running game replaces this. */
  isShown = (effect: Effect): boolean => !effect.hidden;

  constructor(private readonly parts: EffectParts) {
    const { sprites, beams } = parts.file.environment;
    for (const sprite of sprites) this.addSprite(sprite);
    for (const beam of beams) this.addBeam(beam);
  }

  /** Whether the last update placed a glow, which must know the depth of the frame. */
  get needsFrameCopy(): boolean {
    return this.glowsInView && this.group.visible;
  }

  update(view: View): void {
    this.glowsInView = false;
    if (!this.group.visible) return;
    for (const update of this.updates) update(view);
    this.group.updateMatrixWorld(true);
  }

  dispose(): void {
    for (const { frames } of this.standIns) frames.get('base')?.[0].dispose();
  }

  private stateOf(effect: Effect, isSprite: boolean): MaterialState {
    return effect.material === undefined ? this.standIns[Number(isSprite)] : this.parts.stateOf(effect.material);
  }

  private addMesh(effect: Effect, state: MaterialState, segments: number, isGlow: boolean, uniforms: Record<string, THREE.IUniform>): THREE.Mesh {
    const use = { light: 'none', blend: effect.blend, isEffect: true, isGlow } as const;
    const material = this.parts.materials.create(state, use, { effectColor: { value: effect.color }, ...uniforms });
    const mesh = new THREE.Mesh(stripOf(segments), material);
    mesh.frustumCulled = false;
    // Translucent things are sorted by the centre of this, which is then the mesh's position.
    mesh.geometry.boundingSphere = new THREE.Sphere();
    mesh.renderOrder = isGlow ? Order.glow : Order.translucent;
    mesh.layers.set(effect.inSkybox ? Pass.skybox : Pass.late);
    this.group.add(mesh);
    return mesh;
  }

  private axesOf(sprite: Sprite, camera: THREE.Camera, motion: THREE.Matrix4): THREE.Vector3[] {
    const { file } = this.parts;
    if (sprite.right && sprite.up) return [sprite.right, sprite.up].map((axis) => file.direction(axis).transformDirection(motion));
    const [right, up] = [0, 1].map((column) => new THREE.Vector3().setFromMatrixColumn(camera.matrixWorld, column));
    return [right, sprite.orientation === 'upright' ? UP.clone() : up];
  }

  private addSprite(sprite: Sprite): void {
    const { file, motionOf } = this.parts;
    const state = this.stateOf(sprite, true);
    const frames = state.frames.get('base') ?? [];
    const [baseMap, glowCentre] = [{ value: frames[0] }, { value: new THREE.Vector4() }];
    // The skybox is drawn before there is a frame to look at, so its glows are plain sprites.
    const isGlow = sprite.glow && !sprite.inSkybox;
    const isAnimated = frames.length > 1 && sprite.frameRate > 0;
    const mesh = this.addMesh(sprite, state, 1, isGlow, isAnimated ? { glowCentre, baseMap } : { glowCentre });
    const currentMotion = motionOf(sprite);

    this.updates.push(({ camera, time, sees }) => {
      mesh.visible = this.isShown(sprite);
      if (!mesh.visible) return;
      const motion = currentMotion();
      const centre = mesh.position;
      if (sprite.distant) centre.copy(camera.position).addScaledVector(file.direction(sprite.origin), SUN_DISTANCE * file.unit);
      else centre.copy(file.point(sprite.origin)).applyMatrix4(motion);
      const towardsEye = camera.position.clone().sub(centre);
      const distance = towardsEye.length() / file.unit;
      const forward = camera.getWorldDirection(new THREE.Vector3());
      const depth = -forward.dot(towardsEye) / file.unit;
      const facing = sprite.facing && file.direction(sprite.facing).transformDirection(motion);
      const brightness = brightnessOf(sprite, distance, towardsEye.normalize(), facing, forward);
      const isPlaced = sprite.distant || sprite.inSkybox || sees(new THREE.Box3(centre, centre));
      mesh.visible = brightness > 0 && isPlaced && (depth > 0 || !isGlow);
      if (!mesh.visible) return;

      this.glowsInView ||= isGlow;
      glowCentre.value.set(centre.x, centre.y, centre.z, sprite.distant ? SUN_DEPTH : depth * 0.998 - GLOW_DEPTH_ALLOWANCE);
      if (isAnimated) baseMap.value = frames[Math.floor(time * sprite.frameRate) % frames.length];
      const scale = (file.unit / 2) * (sprite.keepsScreenSize ? distance : motion.getMaxScaleOnAxis());
      const [right, up] = this.axesOf(sprite, camera, motion).map((axis, k) => axis.multiplyScalar(scale * sprite.size[k]));
      setJoint(mesh, 0, centre.clone().add(up), right, 0, brightness);
      setJoint(mesh, 1, centre.clone().sub(up), right, 1, brightness);
    });
  }

  private addBeam(beam: Beam): void {
    const { file, motionOf } = this.parts;
    const { clamp, inverseLerp, lerp } = THREE.MathUtils;
    const segments = beam.noise > 0 ? NOISY_SEGMENTS : 1;
    const mesh = this.addMesh(beam, this.stateOf(beam, false), segments, false, {});
    const currentMotion = motionOf(beam);

    this.updates.push(({ camera, time, sees }) => {
      const motion = currentMotion();
      const [start, end] = [beam.start, beam.end].map((point) => file.point(point).applyMatrix4(motion));
      mesh.visible = this.isShown(beam) && (beam.inSkybox || sees(new THREE.Box3().setFromPoints([start, end])));
      if (!mesh.visible) return;
      mesh.position.lerpVectors(start, end, 0.5);
      const scale = file.unit * motion.getMaxScaleOnAxis();
      const along = end.clone().sub(start);
      const fromAxis = camera.position.clone().sub(start).cross(along.clone().normalize()).length() / scale;
      const fade = beam.fadesEndOn ? clamp(inverseLerp(beam.width / 2, 2 * beam.width, fromAxis), 0, 1) : 1;
      const random = seededRandom(Math.floor(time * 20) * 4099 + beam.entityIndex);
      for (let joint = 0; joint <= segments; joint++) {
        const share = joint / segments;
        const middle = start.clone().addScaledVector(along, share);
        const across = middle.clone().sub(camera.position).cross(along).normalize();
        middle.addScaledVector(across, (random() - 0.5) * beam.noise * scale * Math.sin(Math.PI * share));
        across.multiplyScalar((scale * beam.width) / 2);
        setJoint(mesh, joint, middle, across, share * beam.repeats + ((time * beam.scrollRate) % 1), fade * lerp(...beam.shades, share));
      }
    });
  }
}
