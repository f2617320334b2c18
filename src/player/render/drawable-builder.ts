// Turns the meshes that the glTF loader made into those that the player's shaders draw.
import * as THREE from 'three';
import type { Node, Primitive } from '../format/document.ts';
import type { MapFile } from '../format/map-file.ts';
import type { Cubemaps } from './cubemaps.ts';
import { forEachFaceVertex, ownGeometryOf, type Drawable } from './drawable.ts';
import type { MaterialState } from './material-state.ts';
import type { LightSource, Materials } from './materials.ts';
import type { ModelLights } from './model-lights.ts';
import { Order, Pass } from './passes.ts';
import { numbersOf } from './tables.ts';

export interface BuilderParts {
  file: MapFile;
  stateOf: (material: number | undefined) => MaterialState;
  materials: Materials;
  lights: ModelLights;
  cubemaps: Cubemaps;
}

/** What a node takes from its ancestors. */
interface Ancestry {
  role: string;
  owner: Node;
  /** The first probe of the owner's model or instances. */
  probe?: number;
  /** From the world to the space of the top-level group, in which the cubemaps are. */
  toGroup: THREE.Matrix4;
}

/** The shader takes each index plus one, so that 0 means none. */
const lookupOf = (index: number | null | undefined): number => (index ?? -1) + 1;

export class DrawableBuilder {
  readonly drawables: Drawable[] = [];

  constructor(private readonly parts: BuilderParts) {}

  /** The world matrices of the loaded scenes must be up to date. */
  async addGroup(index: number): Promise<void> {
    const node = this.parts.file.json.nodes?.[index] ?? {};
    const role = node.extras?.role ?? '';
    const toGroup = (await this.parts.file.node(index)).matrixWorld.clone().invert();
    await this.addNode(index, { role, owner: node, toGroup });
  }

  private async addNode(index: number, inherited: Ancestry): Promise<void> {
    const { file } = this.parts;
    const node = file.json.nodes?.[index] ?? {};
    const object = await file.node(index);
    const isOwner = node.extras?.classname !== undefined || node.extras?.modelPath !== undefined;
    const ancestry = isOwner ? { ...inherited, owner: node, probe: await this.addProbes(node) } : inherited;
    const primitives = node.mesh === undefined ? [] : (file.json.meshes?.[node.mesh].primitives ?? []);
    // The loader makes a node of one primitive a mesh, and puts several before its other children.
    const meshes = object instanceof THREE.Mesh ? [object] : object.children;
    for (const [i, primitive] of primitives.entries()) {
      const mesh = meshes[i];
      if (mesh instanceof THREE.Mesh) await this.addPrimitive(mesh, primitive, node, ancestry);
    }
    for (const child of node.children ?? []) await this.addNode(child, ancestry);
  }

  private async addProbes({ extensions }: Node): Promise<number | undefined> {
    const { file, lights } = this.parts;
    const own = extensions?.BSPTOGLB_shading;
    if (own) return lights.addProbes(own.ambient.flat(), own.lightIndices);
    const stored = extensions?.BSPTOGLB_instance_light;
    if (!stored) return undefined;
    const [ambient, indices] = await Promise.all([file.accessor(stored.ambient), file.accessor(stored.lightIndices)]);
    return lights.addProbes(numbersOf(ambient), numbersOf(indices));
  }

  private async addPrimitive(mesh: THREE.Mesh, primitive: Primitive, node: Node, ancestry: Ancestry): Promise<void> {
    const state = this.parts.stateOf(primitive.material);
    mesh.layers.disableAll();
    // Colliders are not drawn, nor is a layer that stands in for a feature of the player's shaders.
    if (state.shading.shader === 'none' || node.extras?.contents) return;
    mesh.geometry = ownGeometryOf(mesh.geometry);
    if (mesh instanceof THREE.InstancedMesh) mesh.instanceColor = null;
    const { role, owner } = ancestry;
    const use = { light: this.lightOf(mesh, primitive, state, ancestry), isSky: role === 'sky' };
    const drawable: Drawable = { mesh, primitive, node, owner, role, state, use, pass: Pass.solid };
    this.layFlat(drawable);
    this.choosePass(drawable);
    await this.addLookups(drawable, ancestry);
    mesh.material = this.parts.materials.find(state, drawable.use);
    mesh.layers.set(drawable.pass);
    mesh.frustumCulled = !(mesh instanceof THREE.SkinnedMesh) && !mesh.morphTargetInfluences && role !== 'sky';
    this.drawables.push(drawable);
  }

  private lightOf(mesh: THREE.Mesh, primitive: Primitive, state: MaterialState, { probe }: Ancestry): LightSource {
    const { lightmapUv, vertexColor, normal } = mesh.geometry.attributes;
    const hasSamples = this.parts.file.environment.lightSamples !== undefined;
    if (!state.has('lit')) return 'none';
    if (lightmapUv && state.source.extensions?.MOZ_lightmap) return hasSamples ? 'lightmap' : 'atlas';
    if (primitive.extensions?.BSPTOGLB_instance_light) return 'probe';
    if (!state.source.extensions?.KHR_materials_unlit) return normal ? 'probe' : 'none';
    if (!vertexColor) return 'none';
    if (probe !== undefined && normal) return 'probe';
    // A second layer has colours for the sake of their alpha, even where it has no light.
    return hasSamples && !state.has('secondLayer') ? 'exposedColors' : 'colors';
  }

  /** glTF has no depth bias, so the file lifts decals off their walls. This puts them back. */
  private layFlat(drawable: Drawable): void {
    const lifts = drawable.primitive.extensions?.BSPTOGLB_shading?.faceLifts;
    const { position, normal } = drawable.mesh.geometry.attributes;
    if (!lifts || !normal) return;
    const lowered = new THREE.BufferAttribute(numbersOf(position), 3);
    const [point, away] = [new THREE.Vector3(), new THREE.Vector3()];
    forEachFaceVertex(drawable, (vertex, face) => {
      away.fromBufferAttribute(normal, vertex).setLength(lifts[face] * this.parts.file.unit);
      point.fromBufferAttribute(lowered, vertex).sub(away).toArray(lowered.array, 3 * vertex);
    });
    drawable.mesh.geometry.setAttribute('position', lowered);
    drawable.use.depthBias = drawable.state.has('secondLayer') ? 0.5 : 1;
  }

  private choosePass(drawable: Drawable): void {
    const { mesh, state, use, role } = drawable;
    const { shader, blend } = state.shading;
    const readsFrame = shader === 'water' || shader === 'refract';
    if (use.depthBias !== undefined) {
      mesh.renderOrder = state.has('secondLayer') ? Order.secondLayer : Order.decal;
    } else if (readsFrame || blend !== 'opaque') {
      mesh.renderOrder = readsFrame ? Order.water : Order.translucent;
      drawable.pass = Pass.late;
    }
    if (readsFrame) drawable.pass = Pass.late;
    if (role === 'skybox_3d') drawable.pass = Pass.skybox;
    if (role === 'sky') drawable.pass = Pass.sky;
  }

  private cubemapAt({ state }: Drawable, worldPoint: THREE.Vector3, { toGroup }: Ancestry): number | undefined {
    if (!state.has('reflects')) return undefined;
    return state.shading.cubemap ?? this.parts.cubemaps.nearest(worldPoint.applyMatrix4(toGroup));
  }

  private async addLookups(drawable: Drawable, ancestry: Ancestry): Promise<void> {
    const { mesh, use, state, primitive } = drawable;
    if (use.light !== 'probe' && !state.has('reflects')) return;
    if (mesh instanceof THREE.InstancedMesh) {
      mesh.geometry.setAttribute('lookups', await this.instanceLookups(drawable, mesh, ancestry));
      return;
    }
    const centre = mesh.geometry.boundingBox?.getCenter(new THREE.Vector3()) ?? new THREE.Vector3();
    const usual = this.cubemapAt(drawable, mesh.localToWorld(centre), ancestry);
    const probe = ancestry.probe ?? this.parts.lights.studioProbe;
    const lookups = new THREE.BufferAttribute(new Float32Array(3 * mesh.geometry.attributes.position.count), 3);
    for (let vertex = 0; vertex < lookups.count; vertex++) lookups.setXYZ(vertex, lookupOf(probe), 0, lookupOf(usual));
    const ofFaces = primitive.extensions?.BSPTOGLB_shading?.faceCubemaps;
    if (ofFaces) forEachFaceVertex(drawable, (vertex, face) => lookups.setZ(vertex, lookupOf(ofFaces[face] ?? usual)));
    mesh.geometry.setAttribute('lookups', lookups);
  }

  private async instanceLookups(drawable: Drawable, mesh: THREE.InstancedMesh, ancestry: Ancestry): Promise<THREE.BufferAttribute> {
    const { file, lights } = this.parts;
    const stored = drawable.primitive.extensions?.BSPTOGLB_instance_light?.colors;
    const colors = stored === undefined ? undefined : await file.accessor(stored);
    const firstColor = colors ? lights.addColors(colors.array as Uint8Array) : 0;
    const vertexCount = mesh.geometry.attributes.position.count;
    const lookups = new THREE.InstancedBufferAttribute(new Float32Array(3 * mesh.count), 3);
    const placement = new THREE.Matrix4();
    for (let i = 0; i < mesh.count; i++) {
      mesh.getMatrixAt(i, placement);
      const origin = mesh.localToWorld(new THREE.Vector3().setFromMatrixPosition(placement));
      lookups.setXYZ(
        i,
        lookupOf(ancestry.probe === undefined ? lights.studioProbe : ancestry.probe + i),
        lookupOf(i * vertexCount < (colors?.count ?? 0) ? firstColor + i * vertexCount : undefined),
        lookupOf(this.cubemapAt(drawable, origin, ancestry)),
      );
    }
    return lookups;
  }
}
