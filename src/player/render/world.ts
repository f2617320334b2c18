// A map or a model, loaded and ready to draw.
import * as THREE from 'three';
import type { Effect, Fog, Node } from '../format/document.ts';
import type { MapFile } from '../format/map-file.ts';
import { AutoExposure } from '../simulation/auto-exposure.ts';
import { LightStyles } from '../simulation/light-styles.ts';
import { Cubemaps } from './cubemaps.ts';
import { Culling } from './culling.ts';
import { DrawableBuilder } from './drawable-builder.ts';
import type { Drawable } from './drawable.ts';
import { Effects } from './effects.ts';
import { FrameUniforms } from './frame-uniforms.ts';
import { Lightmap } from './lightmap.ts';
import { linearOf, MaterialState } from './material-state.ts';
import { Materials } from './materials.ts';
import { ModelLights } from './model-lights.ts';
import { Order, Pass } from './passes.ts';
import { SWITCH_OF_ROLE, type Settings } from './settings.ts';
import { numbersOf } from './tables.ts';

export interface PlacedNode {
  node: Node;
  object: THREE.Object3D;
}

/** The faces of sky brushes. They leave the picture as it is, and hide what lies behind them. */
async function loadSkyFaces(file: MapFile): Promise<THREE.Mesh> {
  const { skyCorners } = file.environment;
  const corners = skyCorners === undefined ? new Float32Array() : numbersOf(await file.accessor(skyCorners));
  const geometry = new THREE.BufferGeometry().setAttribute('position', new THREE.BufferAttribute(corners, 3));
  const material = new THREE.ShaderMaterial({ colorWrite: false, polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 4 });
  const mesh = new THREE.Mesh(geometry, material);
  mesh.renderOrder = Order.skyFaces;
  mesh.frustumCulled = false;
  if (corners.length > 0) mesh.layers.set(Pass.solid);
  return mesh;
}

export class World {
  readonly scene = new THREE.Scene();
  readonly frame: FrameUniforms;
  readonly styles: LightStyles;
  readonly autoExposure?: AutoExposure;
  readonly mixer = new THREE.AnimationMixer(this.scene);
  nodes: PlacedNode[] = [];
  drawables: Drawable[] = [];
  colorTables: (THREE.Texture | undefined)[] = [];
  lightmap?: Lightmap;
  fog?: Fog;
  // `load` sets these.
  culling!: Culling;
  effects!: Effects;
  private materials!: Materials;
  private skyFaces!: THREE.Mesh;
  private states: MaterialState[] = [];
  private groups: PlacedNode[] = [];

  private constructor(readonly file: MapFile) {
    const { lightStyles, autoExposure, fixedExposure } = file.environment;
    this.frame = new FrameUniforms(file);
    this.fog = file.environment.fog;
    this.styles = new LightStyles(lightStyles);
    if (autoExposure && fixedExposure === undefined) this.autoExposure = new AutoExposure({ ...autoExposure });
    this.scene.matrixWorldAutoUpdate = false;
    if (file.gltf.scenes.length > 0) this.scene.add(...file.gltf.scenes);
    this.scene.updateMatrixWorld(true);
  }

  static async load(file: MapFile): Promise<World> {
    const world = new World(file);
    await world.loadMaterials();
    await world.loadNodes();
    world.play(file.gltf.animations.find(({ name }) => name === 'ambient' && !file.isModel));
    return world;
  }

  group(role: string): THREE.Object3D | undefined {
    return this.groups.find(({ node }) => node.extras?.role === role)?.object;
  }

  play(clip: THREE.AnimationClip | undefined): void {
    this.mixer.stopAllAction();
    if (clip) this.mixer.clipAction(clip).play();
  }

  /** One of a model's skins. */
  showVariant(variant: number, drawables = this.drawables): void {
    for (const drawable of drawables) {
      const mappings = drawable.primitive.extensions?.KHR_materials_variants?.mappings;
      const mapping = mappings?.find(({ variants }) => variants.includes(variant)) ?? mappings?.[0];
      if (!mapping) continue;
      drawable.state = this.states[mapping.material];
      drawable.mesh.material = this.materials.find(drawable.state, drawable.use);
    }
  }

  /** The last is for primitives that name none. */
  stateOf(material = this.states.length - 1): MaterialState {
    return this.states[material];
  }

  /** Replaces the colour of its entity with one in sRGB. */
  tint(drawable: Drawable, color: readonly number[]): void {
    const { state, use } = drawable;
    if (drawable.tint?.state !== state) {
      const uniform = { value: [], state };
      drawable.tint = Object.assign(uniform, { material: this.materials.create(state, use, { tint: uniform }) });
    }
    drawable.tint.value = state.tintUnder(color.map(linearOf));
    drawable.mesh.material = drawable.tint.material;
  }

  /** Brings all that changes by itself to this time, in seconds. */
  advanceTo(time: number): void {
    this.frame.values.time.value = time;
    this.mixer.setTime(time);
    for (const state of this.states) if (state.shading.proxies.length > 0) state.update(time);
    this.scene.updateMatrixWorld();
  }

  apply(settings: Settings): void {
    for (const { node, object } of this.groups) {
      const name = SWITCH_OF_ROLE[node.extras?.role ?? ''];
      object.visible = !name || settings.isOn(name);
    }
    for (const hidden of this.file.gltf.scenes.slice(1)) hidden.visible = settings.isOn('hidden');
    this.skyFaces.visible = settings.isOn('sky') && settings.isOn('culling');
    this.effects.group.visible = settings.isOn('sprites');
    const { showsBumps, showsDetail, showsReflections, showsRefraction } = this.frame.values;
    showsBumps.value = settings.isOn('bumps');
    showsDetail.value = settings.isOn('detail');
    showsReflections.value = settings.isOn('reflections');
    showsRefraction.value = settings.isOn('refraction');
  }

  async dispose(): Promise<void> {
    this.scene.traverse((object) => {
      if (object instanceof THREE.Mesh) for (const owned of [object.geometry, object.material]) owned.dispose();
      if (object instanceof THREE.InstancedMesh) object.dispose();
      if (object instanceof THREE.SkinnedMesh) object.skeleton.dispose();
    });
    const { lightTable, probeTable, colorTable, cubemapTable } = this.frame.values;
    for (const table of [lightTable, probeTable, colorTable, cubemapTable]) table.value?.dispose();
    for (const part of [this.materials, this.effects, this.lightmap]) part?.dispose();
    await this.file.dispose();
  }

  private async loadMaterials(): Promise<void> {
    const { file } = this;
    this.states = await Promise.all([...(file.json.materials ?? []), {}].map((each) => MaterialState.load(file, each)));
    this.lightmap = await Lightmap.load(file, this.styles);
    this.frame.values.lightmap.value = this.lightmap?.texture ?? null;
    this.materials = new Materials(this.frame, {
      HAS_BUMPED_LIGHT: this.lightmap?.isBumped ?? false,
      HAS_MIRRORS: this.states.some((state) => state.has('mirrors')),
    });
    this.colorTables = await Promise.all(
      file.environment.colorCorrections.map(({ texture }) => (texture === undefined ? undefined : file.texture(texture, false))),
    );
  }

  private async loadNodes(): Promise<void> {
    const { file, materials } = this;
    const { nodes = [], scenes = [], extensions } = file.json;
    this.nodes = await Promise.all(nodes.map(async (node, index) => ({ node, object: await file.node(index) })));
    const stateOf = (index?: number): MaterialState => this.stateOf(index);
    const lights = new ModelLights(extensions?.BSPTOGLB_instance_light?.lights ?? []);
    const cubemaps = new Cubemaps(file);
    const builder = new DrawableBuilder({ file, stateOf, materials, lights, cubemaps });
    const groups = scenes.flatMap((scene) => scene.nodes ?? []);
    for (const index of groups) await builder.addGroup(index);
    this.groups = groups.map((index) => this.nodes[index]);
    this.drawables = builder.drawables;
    lights.upload(this.frame);
    await cubemaps.upload(this.frame);

    this.culling = await Culling.load(file, this.drawables);
    this.effects = new Effects({ file, stateOf, materials, motionOf: (effect) => this.motionOf(effect) });
    this.skyFaces = await loadSkyFaces(file);
    this.scene.add(this.effects.group, this.skyFaces);
  }

  /** An effect goes along with the node of its entity. */
  private motionOf({ entityIndex, inSkybox }: Effect): () => THREE.Matrix4 {
    const enlargement = (inSkybox ? this.group('skybox_3d')?.matrixWorld : undefined) ?? new THREE.Matrix4();
    const carrier = this.nodes.find(({ node }) => node.extras?.entityIndex === entityIndex)?.object;
    if (!carrier) return () => enlargement;
    const fromRest = carrier.matrixWorld.clone().invert();
    const motion = new THREE.Matrix4();
    return () => motion.multiplyMatrices(enlargement, carrier.matrixWorld).multiply(fromRest);
  }
}
