// Draws particles: one mesh for all that share a look, filled anew in each frame.
import * as THREE from 'three';
import type { ParticleLook } from '../format/gameplay.ts';
import common from '../shaders/common.glsl';
import fog from '../shaders/fog.glsl';
import fragmentShader from '../shaders/particle.fragment.glsl';
import vertexShader from '../shaders/particle.vertex.glsl';
import { clamp, distance } from '../simulation/geometry.ts';
import type { ParticleSystem } from '../simulation/particles/system.ts';
import { quadsOf, type Quad, type Viewer } from './particle-quads.ts';
import { Order, Pass } from './passes.ts';
import type { World } from './world.ts';

/** The numbers of each attribute, in their order within a vertex. */
const LAYOUT = { position: 3, frameUvs: 4, secondUvAndShare: 3, particleColor: 4 };
const STRIDE = 14;
/** Of a rectangle's four numbers, those that give the u and the v of each corner. */
const CORNER_SIDES = [[0, 1], [2, 1], [2, 3], [0, 3]];

class Batch {
  readonly mesh: THREE.Mesh;
  quads: Quad[] = [];
  private buffer = new THREE.InterleavedBuffer(new Float32Array(), STRIDE);

  constructor(
    private readonly look: ParticleLook,
    private readonly world: World,
  ) {
    const texture = look.material === undefined ? undefined : world.stateOf(look.material).frames.get('base')?.[0];
    const material = new THREE.ShaderMaterial({
      vertexShader,
      fragmentShader: ['varying vec3 vPoint;', common, fog, fragmentShader].join('\n'),
      defines: { HAS_TEXTURE: texture !== undefined, ADDS: look.blend === 'add', ADDS_OVER_BLEND: look.blend === 'addOverBlend', HAS_SECOND: look.hasSecondSequence },
      uniforms: { ...world.frame.values, baseMap: { value: texture }, brightness: { value: look.brightness }, addsSelf: { value: look.addsSelf } },
      // The colour comes multiplied by its alpha. The frame's own alpha marks the sky, and stays as it is.
      ...{ blending: THREE.CustomBlending, blendSrc: THREE.OneFactor, blendDst: THREE.OneMinusSrcAlphaFactor },
      ...{ blendSrcAlpha: THREE.ZeroFactor, blendDstAlpha: THREE.OneFactor },
      ...{ transparent: true, depthWrite: false, side: THREE.DoubleSide, forceSinglePass: true },
    });
    this.mesh = new THREE.Mesh(new THREE.BufferGeometry(), material);
    Object.assign(this.mesh, { frustumCulled: false, renderOrder: Order.particles });
    this.mesh.layers.set(Pass.late);
  }

  upload({ eye }: Viewer): void {
    const quads = this.look.blend === 'add' ? this.quads : this.farthestFirst(eye);
    this.mesh.visible = quads.length > 0;
    if (!this.mesh.visible) return;
    if (4 * quads.length > this.buffer.count) this.grow(2 * quads.length);
    const { unit } = this.world.file;
    const numbers = this.buffer.array;
    let at = 0;
    for (const { particle, corners, frames: { first, next, share }, second } of quads) {
      const [red, green, blue] = particle.shownColor;
      const alpha = clamp(particle.alpha * particle.alphaScale * particle.secondAlpha, 0, 1);
      corners.forEach(([x, y, z], corner) => {
        const [u, v] = CORNER_SIDES[corner];
        numbers.set([x * unit, z * unit, -y * unit, first[u], first[v], next[u], next[v], second[u], second[v], share, red, green, blue, alpha], at);
        at += STRIDE;
      });
    }
    this.buffer.addUpdateRange(0, at);
    this.buffer.needsUpdate = true;
    this.mesh.geometry.setDrawRange(0, 6 * quads.length);
  }

  private farthestFirst(eye: Viewer['eye']): Quad[] {
    const measured = this.quads.map((quad) => ({ quad, away: distance(quad.particle.position, eye) }));
    return measured.sort((a, b) => b.away - a.away).map(({ quad }) => quad);
  }

  private grow(quads: number): void {
    this.mesh.geometry.dispose();
    const geometry = (this.mesh.geometry = new THREE.BufferGeometry());
    this.buffer = new THREE.InterleavedBuffer(new Float32Array(4 * STRIDE * quads), STRIDE).setUsage(THREE.DynamicDrawUsage);
    let offset = 0;
    for (const [name, size] of Object.entries(LAYOUT)) {
      geometry.setAttribute(name, new THREE.InterleavedBufferAttribute(this.buffer, size, offset));
      offset += size;
    }
    geometry.setIndex(Array.from({ length: 6 * quads }, (_, i) => 4 * Math.floor(i / 6) + [0, 1, 2, 0, 2, 3][i % 6]));
    geometry.boundingSphere = new THREE.Sphere();
  }
}

export class ParticleMeshes {
  private readonly batches = new Map<string, Batch>();
  private readonly batchOfLook = new Map<ParticleLook, Batch>();

  constructor(private readonly world: World) {}

  update(systems: ParticleSystem[], camera: THREE.Camera): void {
    const { file } = this.world;
    camera.updateMatrixWorld();
    const [right, up] = [0, 1].map((column) => file.inMap(new THREE.Vector3().setFromMatrixColumn(camera.matrixWorld, column).multiplyScalar(file.unit)));
    const viewer = { eye: file.inMap(camera.position), right, up };
    for (const batch of this.batches.values()) batch.quads = [];
    for (const system of systems) {
      const { look } = system.definition;
      if (look.blend === 'none' || system.particles.length === 0) continue;
      const { quads } = this.batchOf(look);
      for (const quad of quadsOf(system, viewer)) quads.push(quad);
    }
    for (const batch of this.batches.values()) batch.upload(viewer);
  }

  private batchOf(look: ParticleLook): Batch {
    const known = this.batchOfLook.get(look);
    if (known) return known;
    const key = JSON.stringify({ ...look, sheet: undefined, screenSize: undefined });
    const batch = this.batches.get(key) ?? new Batch(look, this.world);
    this.batches.set(key, batch);
    this.batchOfLook.set(look, batch);
    this.world.scene.add(batch.mesh);
    return batch;
  }
}
