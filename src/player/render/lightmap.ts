// The file stores each style of each lightmap apart. They are added up into an atlas on the GPU,
// and those that have a style which changes are added up again when it does.
import * as THREE from 'three';
import type { LightSamples } from '../format/document.ts';
import type { MapFile } from '../format/map-file.ts';
import common from '../shaders/common.glsl';
import fragmentShader from '../shaders/lightmap.fragment.glsl';
import vertexShader from '../shaders/lightmap.vertex.glsl';
import { STYLE_COUNT, type LightStyles } from '../simulation/light-styles.ts';
import { numbersOf } from './tables.ts';

const QUAD = new THREE.Float32BufferAttribute([0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0], 3);
const ANY_CAMERA = new THREE.Camera();

/** One style of one lightmap, as the shader takes it. */
interface Block {
  place: Float32Array;
  shape: Float32Array;
  /** Whether it is the first of its lightmap, and so replaces what was there. */
  isFirst: boolean;
}

const styleOf = (block: Block): number => block.shape[2];

/** The blocks of each lightmap. Those of one follow each other in the file. */
function groupBlocks(places: Float32Array, shapes: Float32Array): Block[][] {
  const lightmaps: Block[][] = [];
  for (let at = 0; at < places.length; at += 4) {
    const isFirst = at === 0 || places[at + 2] !== places[at - 2] || places[at + 3] !== places[at - 1];
    if (isFirst) lightmaps.push([]);
    lightmaps[lightmaps.length - 1].push({ place: places.subarray(at, at + 4), shape: shapes.subarray(at, at + 4), isFirst });
  }
  return lightmaps;
}

function geometryOf(blocks: Block[]): THREE.InstancedBufferGeometry {
  const geometry = new THREE.InstancedBufferGeometry();
  geometry.instanceCount = blocks.length;
  geometry.setAttribute('position', QUAD);
  for (const name of ['place', 'shape'] as const) {
    const values = new Float32Array(4 * blocks.length);
    blocks.forEach((block, i) => values.set(block[name], 4 * i));
    geometry.setAttribute(name, new THREE.InstancedBufferAttribute(values, 4));
  }
  return geometry;
}

export class Lightmap {
  readonly isBumped: boolean;
  readonly usedStyles: Set<number>;
  private readonly target: THREE.WebGLArrayRenderTarget;
  private readonly styleValues: THREE.DataTexture;
  private readonly direction = { value: 0 };
  private readonly materials: THREE.ShaderMaterial[];
  private readonly whole: THREE.Scene;
  private readonly changing: THREE.Scene;
  private isDrawn = false;

  private constructor(file: MapFile, stored: LightSamples, samples: THREE.Texture, lightmaps: Block[][], styles: LightStyles) {
    const blocks = lightmaps.flat();
    this.isBumped = blocks.some((block) => block.shape[3] === 1);
    this.usedStyles = new Set(blocks.map(styleOf));
    this.target = new THREE.WebGLArrayRenderTarget(...stored.atlasSize, this.isBumped ? 4 : 1, { depthBuffer: false });
    Object.assign(this.target.texture, { type: THREE.HalfFloatType, minFilter: THREE.LinearFilter, magFilter: THREE.LinearFilter });
    this.styleValues = new THREE.DataTexture(styles.values, STYLE_COUNT, 1, THREE.RedFormat, THREE.FloatType);
    const uniforms = {
      samples: { value: samples },
      atlasSize: { value: new THREE.Vector2(...stored.atlasSize) },
      lightExponent: { value: file.environment.lightExponent },
      styleValues: { value: this.styleValues },
      direction: this.direction,
    };
    this.materials = [THREE.NoBlending, THREE.AdditiveBlending].map(
      (blending) => new THREE.ShaderMaterial({ uniforms, blending, vertexShader, fragmentShader: common + fragmentShader, depthTest: false }),
    );
    this.whole = this.sceneOf(blocks);
    this.changing = this.sceneOf(lightmaps.filter((own) => own.some((block) => styleOf(block) !== 0)).flat());
  }

  static async load(file: MapFile, styles: LightStyles): Promise<Lightmap | undefined> {
    const stored = file.environment.lightSamples;
    const samples = stored && (await file.texture(stored.texture, false));
    if (!stored || !samples) return undefined;
    const places = numbersOf(await file.accessor(stored.places));
    const shapes = numbersOf(await file.accessor(stored.shapes));
    return new Lightmap(file, stored, samples, groupBlocks(places, shapes), styles);
  }

  get texture(): THREE.Texture {
    return this.target.texture;
  }

  update(renderer: THREE.WebGLRenderer, changedStyles: number[]): void {
    if (this.isDrawn && !changedStyles.some((style) => this.usedStyles.has(style))) return;
    this.styleValues.needsUpdate = true;
    for (let layer = 0; layer < this.target.depth; layer++) {
      this.direction.value = layer;
      renderer.setRenderTarget(this.target, layer);
      renderer.render(this.isDrawn ? this.changing : this.whole, ANY_CAMERA);
    }
    this.isDrawn = true;
  }

  dispose(): void {
    for (const mesh of [...this.whole.children, ...this.changing.children]) (mesh as THREE.Mesh).geometry.dispose();
    for (const each of [this.target, this.styleValues, ...this.materials]) each.dispose();
  }

  private sceneOf(blocks: Block[]): THREE.Scene {
    const scene = new THREE.Scene();
    this.materials.forEach((material, order) => {
      const own = blocks.filter((block) => block.isFirst === (order === 0));
      const mesh = new THREE.Mesh(geometryOf(own), material);
      mesh.renderOrder = order;
      mesh.frustumCulled = false;
      if (own.length > 0) scene.add(mesh);
    });
    return scene;
  }
}
