// Shows each entity of the running game where it is, and as it is.
import * as THREE from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import type { MapFile } from '../format/map-file.ts';
import type { Transform } from '../simulation/geometry.ts';
import type { Entity } from '../simulation/logic/entity.ts';
import { Prop } from '../simulation/logic/fixtures.ts';
import type { Game } from '../simulation/logic/game.ts';
import type { Drawable } from './drawable.ts';
import { SWITCH_OF_ROLE, type Settings } from './settings.ts';
import type { PlacedNode, World } from './world.ts';

/** From the map's axes and units to the file's. */
export function matrixOf({ axes, origin }: Transform, file: MapFile, matrix = new THREE.Matrix4()): THREE.Matrix4 {
  const [forward, left, up] = axes.map((axis) => file.direction(axis));
  return matrix.makeBasis(forward, up, left.negate()).setPosition(file.point(origin));
}

/** One node of an entity. An entity may have one in several groups. */
interface Part {
  object: THREE.Object3D;
  role: string;
  /** Of its top-level group, which enlarges the 3D skybox; and its own within that, as the map starts. */
  group: THREE.Matrix4;
  rest: THREE.Matrix4;
  /** How the attachment that it hangs from has moved. */
  sway?: () => THREE.Matrix4;
  drawables: Drawable[];
}

interface View {
  parts: Part[];
  /** Its motion before the last tick, and after it. */
  before: THREE.Matrix4;
  after: THREE.Matrix4;
  isCurrent: boolean;
  action?: THREE.AnimationAction;
}

export class EntityViews {
  private readonly root = new THREE.Group();
  private readonly partsOfIndex = new Map<number, Part[]>();
  private readonly views = new Map<Entity, View>();
  private readonly sequenceMixer = new THREE.AnimationMixer(this.root);

  /** Takes the nodes of the game's entities out of the file's tree, so that one can hide without its children. */
  constructor(
    private readonly world: World,
    private readonly game: Game,
  ) {
    world.play(undefined);
    world.scene.updateMatrixWorld(true);
    const placedOf = new Map(world.nodes.map((placed) => [placed.object, placed]));
    const drawablesOf = new Map<unknown, Drawable[]>();
    for (const drawable of world.drawables) drawablesOf.set(drawable.owner, [...(drawablesOf.get(drawable.owner) ?? []), drawable]);
    for (const placed of world.nodes) {
      const { entityIndex = -1, contents } = placed.node.extras ?? {};
      if (!game.actors.has(entityIndex) || contents || placed.node.camera !== undefined) continue;
      const part = this.partOf(placed, placedOf, drawablesOf.get(placed.node) ?? []);
      this.partsOfIndex.set(entityIndex, [...(this.partsOfIndex.get(entityIndex) ?? []), part]);
    }
    for (const { object, group, rest } of [...this.partsOfIndex.values()].flat()) {
      Object.assign(object, { matrixAutoUpdate: false, visible: false });
      object.matrix.multiplyMatrices(group, rest);
      this.root.add(object);
    }
    world.scene.add(this.root);
    for (const entity of game.entities.all) this.add(entity);
    this.playAmbient();
  }

  add(entity: Entity): void {
    const originals = this.partsOfIndex.get(entity.rest.entityIndex);
    if (!originals) return;
    const motion = matrixOf(entity.motion, this.world.file);
    const parts = entity.actor === entity.rest ? originals : originals.map((part) => this.copyOf(part));
    this.views.set(entity, { parts, before: motion, after: motion.clone(), isCurrent: false });
  }

  remove(entity: Entity): void {
    for (const { object } of this.views.get(entity)?.parts ?? []) {
      object.visible = false;
      if (entity.actor !== entity.rest) object.removeFromParent();
    }
    this.views.delete(entity);
  }

  /** Its skin or its colour has changed. */
  refresh(entity: Entity): void {
    for (const drawable of this.views.get(entity)?.parts.flatMap(({ drawables }) => drawables) ?? []) {
      if (entity instanceof Prop) this.world.showVariant(entity.settings.skin, [drawable]);
      if (entity.color) this.world.tint(drawable, entity.color);
    }
  }

  afterTick(): void {
    for (const [entity, view] of this.views) {
      const hasMoved = this.game.moved.has(entity);
      if (!hasMoved && view.isCurrent) continue;
      view.before.copy(view.after);
      matrixOf(entity.motion, this.world.file, view.after);
      view.isCurrent = false;
    }
  }

  /** `share` is how far the frame lies between the last two ticks. */
  update(share: number, settings: Settings): void {
    const motion = new THREE.Matrix4();
    for (const [entity, view] of this.views) {
      for (const { object, role, group, rest, sway } of view.parts) {
        const layer = SWITCH_OF_ROLE[role];
        object.visible = (entity.isSeen || settings.isOn('hidden')) && (!layer || settings.isOn(layer));
        if (view.isCurrent && !sway) continue;
        motion.fromArray(view.before.elements.map((value, i) => THREE.MathUtils.lerp(value, view.after.elements[i], share)));
        object.matrix.multiplyMatrices(group, sway ? motion.multiply(sway()) : motion).multiply(rest);
        object.matrixWorldNeedsUpdate = true;
      }
      view.isCurrent ||= view.before.equals(view.after);
      if (entity instanceof Prop && entity.actor === entity.rest) this.pose(entity, view);
    }
    this.sequenceMixer.update(0);
  }

  private partOf({ node, object }: PlacedNode, placedOf: Map<THREE.Object3D, PlacedNode>, drawables: Drawable[]): Part {
    let top = object;
    while (top.parent && placedOf.has(top.parent)) top = top.parent;
    const toGroup = top.matrixWorld.clone().invert();
    const part = { object, drawables, role: placedOf.get(top)?.node.extras?.role ?? '', group: top.matrixWorld, rest: toGroup.clone().multiply(object.matrixWorld) };
    const attachment = this.game.actors.get(node.extras?.entityIndex ?? -1)?.attachment?.toLowerCase();
    const standIn = object.parent;
    if (!standIn?.parent || !attachment || !placedOf.get(standIn)?.node.name?.toLowerCase().endsWith(`_${attachment}_stand_in`)) return part;
    const [above, fromRest] = [toGroup.clone().multiply(standIn.parent.matrixWorld), toGroup.multiply(standIn.matrixWorld).invert()];
    return { ...part, sway: () => above.clone().multiply(standIn.matrix).multiply(fromRest) };
  }

  /** It is drawn wherever it is in view, as the map's visible sets know only the original. */
  private copyOf(part: Part): Part {
    const object = clone(part.object);
    const [sources, copies]: THREE.Object3D[][] = [[], []];
    part.object.traverse((each) => sources.push(each));
    object.traverse((each) => copies.push(each));
    const drawables = part.drawables.map((drawable) => ({ ...drawable, mesh: copies[sources.indexOf(drawable.mesh)] as THREE.Mesh, tint: undefined }));
    for (const { mesh, pass } of drawables) {
      mesh.layers.set(pass);
      mesh.frustumCulled = !(mesh instanceof THREE.SkinnedMesh);
    }
    this.root.add(object);
    return { ...part, object, drawables };
  }

  /** All of it but the entities' own places, and the joints of props whose sequences the game chooses. */
  private playAmbient(): void {
    const taken = new Set<THREE.Object3D>();
    for (const [entityIndex, parts] of this.partsOfIndex) {
      for (const { object } of parts) {
        if (this.game.sequences.has(entityIndex)) object.traverse((each) => taken.add(each));
        taken.add(object);
      }
    }
    const names = new Set([...taken].map(({ name, uuid }) => name || uuid));
    const ambient = this.world.file.gltf.animations.find(({ name }) => name === 'ambient');
    const tracks = ambient?.tracks.filter(({ name }) => !names.has(THREE.PropertyBinding.parseTrackName(name).nodeName));
    this.world.play(ambient && new THREE.AnimationClip('ambient', ambient.duration, tracks));
  }

  private pose(prop: Prop, view: View): void {
    const { entityIndex } = prop.actor;
    const name = prop.playing?.name ?? prop.settings.sequence;
    const sequence = this.game.sequences.get(entityIndex)?.get(name);
    if (!sequence) return;
    const { json, gltf } = this.world.file;
    const index = json.animations?.findIndex(({ extras }) => extras?.entityIndex === entityIndex && extras.sequence === name) ?? 0;
    const action = this.sequenceMixer.clipAction(gltf.animations[index]);
    if (action !== view.action) view.action?.stop();
    view.action = action.play();
    // Until it is told otherwise, it repeats its own sequence, or without one stands still.
    const seconds = prop.playing ? prop.playedSeconds : name ? this.game.time : 0;
    const repeats = (sequence.loops || !prop.playing) && sequence.seconds > 0;
    action.time = repeats ? THREE.MathUtils.euclideanModulo(seconds, sequence.seconds) : THREE.MathUtils.clamp(seconds, 0, sequence.seconds);
  }
}
