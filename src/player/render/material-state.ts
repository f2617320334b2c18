// One material of the file: its textures and variables, and the uniforms that follow from them.
import * as THREE from 'three';
import type { Material, Shading } from '../format/document.ts';
import type { MapFile } from '../format/map-file.ts';
import { clamp } from '../simulation/geometry.ts';
import { runProxies, type Variables } from '../simulation/proxies.ts';
import { seededRandom } from '../simulation/random.ts';

const COLOR_ROLES = new Set(['base', 'base2', 'base3', 'base4', 'emission', 'tint', 'lightAtlas']);
/** The variable that picks the frame of each role. Other roles follow the base texture. */
const FRAME_VARIABLES: Record<string, string | undefined> = { bump: 'bumpframe', detail: 'detailframe' };

/** The variables that shaders take under their own names, with the values that change nothing. */
const NUMBERS = {
  alphatestreference: 0.5,
  blendtintcoloroverbase: 0,
  detailblendfactor: 1,
  envmapcontrast: 0,
  fogend: 400,
  fogstart: 0,
  fresnelreflection: 1,
  phongboost: 1,
  phongexponent: 5,
  reflectamount: 0,
  refractamount: 0,
  rimlightboost: 1,
  rimlightexponent: 4,
};
const VECTORS = ['envmapsaturation', 'phongfresnelranges', 'phongtint', 'scroll1', 'scroll2', 'selfillumtint'];
/** These are in sRGB; the second kind only on models. */
const COLORS = ['fogcolor', 'reflecttint', 'refracttint'];
const TINTS = ['detailtint', 'envmaptint'];

const WHITE = new THREE.DataTexture(new Uint8Array([255, 255, 255, 255]), 1, 1);
WHITE.needsUpdate = true;

/** The game leaves numbers above 1 as they are. */
export function linearOf(encoded: number): number {
  if (encoded >= 1) return encoded;
  return encoded <= 0.04045 ? Math.max(encoded, 0) / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4;
}

/** What a material says in glTF's own terms. */
function plainShadingOf({ pbrMetallicRoughness, alphaMode, alphaCutoff }: Material): Shading {
  const [red, green, blue, alpha] = pbrMetallicRoughness?.baseColorFactor ?? [1, 1, 1, 1];
  const variables: Shading['variables'] = { color: [red, green, blue], alpha: [alpha] };
  if (alphaMode === 'MASK') variables.alphatestreference = [(alphaCutoff ?? 0.5) / Math.max(alpha, 1e-3)];
  const base = pbrMetallicRoughness?.baseColorTexture;
  return {
    shader: 'surface',
    blend: alphaMode === 'BLEND' ? 'alpha' : 'opaque',
    features: ['lit', 'linearTint', 'textureAlpha'],
    variables,
    textures: base ? { base: [base.index] } : {},
    proxies: [],
  };
}

/** The game leaves a detail texture undecoded in most of the modes of the world's shaders. */
function isColor(role: string, { features, variables }: Shading): boolean {
  if (role !== 'detail') return COLOR_ROLES.has(role);
  const [mode] = variables.detailblendmode;
  return features.includes('linearTint') ? [1, 12].includes(mode) : ![0, 7, 11].includes(mode);
}

export class MaterialState {
  readonly uniforms: Record<string, THREE.IUniform> = { baseMap: { value: WHITE } };
  private readonly variables: Variables;

  constructor(
    readonly source: Material,
    readonly shading: Shading,
    readonly frames: Map<string, THREE.Texture[]>,
  ) {
    this.variables = new Map(Object.entries(shading.variables));
    this.update(0);
  }

  static async load(file: MapFile, source: Material): Promise<MaterialState> {
    const shading = source.extensions?.BSPTOGLB_shading ?? plainShadingOf(source);
    const indices: Shading['textures'] = { ...shading.textures };
    if (source.emissiveTexture && !shading.features.includes('glows')) indices.emission ??= [source.emissiveTexture.index];
    const atlas = source.extensions?.MOZ_lightmap;
    if (atlas && !file.environment.lightSamples) indices.lightAtlas = [atlas.index];

    const frames = new Map<string, THREE.Texture[]>();
    await Promise.all(
      Object.entries(indices).map(async ([role, own = []]) => {
        const loaded = await Promise.all(own.map((index) => file.texture(index, isColor(role, shading))));
        const textures = loaded.filter((texture) => texture !== undefined);
        if (textures.length > 0) frames.set(role, textures);
      }),
    );
    return new MaterialState(source, shading, frames);
  }

  /** A plain white material with this texture, for an effect whose own is missing. */
  static standIn(texture: THREE.Texture): MaterialState {
    return new MaterialState({}, plainShadingOf({}), new Map([['base', [texture]]]));
  }

  has(feature: string): boolean {
    return this.shading.features.includes(feature);
  }

  update(time: number): void {
    runProxies(this.shading.proxies, this.variables, time, seededRandom(time * 1000));
    for (const [name, neutral] of Object.entries(NUMBERS)) this.set(name, this.number(name, neutral));
    for (const name of VECTORS) this.set(name, this.vector(name));
    for (const name of COLORS) this.set(name, this.vector(name).map(linearOf));
    for (const name of TINTS) this.set(name, this.tint(name));
    this.set('tint', this.tintUnder(this.tint('entitycolor')));
    this.setTransforms();
    if (this.has('fourWay')) this.setLayers();
    for (const [role, frames] of this.frames) {
      const frame = Math.floor(Math.abs(this.number(FRAME_VARIABLES[role] ?? 'frame', 0)));
      this.set(`${role}Map`, frames[frame % frames.length]);
    }
  }

  /** Its colour and alpha on an entity of this linear colour. */
  tintUnder(entityColor: readonly number[]): number[] {
    const [first, second] = [this.tint('color'), this.tint('color2')];
    const alpha = clamp(this.number('alpha', 1), 0, 1) * (this.variables.get('entitycolor')?.[3] ?? 1);
    return [...[0, 1, 2].map((k) => first[k] * second[k] * entityColor[k]), alpha];
  }

  private set(name: string, value: unknown): void {
    (this.uniforms[name] ??= { value }).value = value;
  }

  private number(name: string, neutral: number): number {
    return this.variables.get(name)?.[0] ?? neutral;
  }

  private vector(name: string): number[] {
    const value = this.variables.get(name) ?? [1];
    return [0, 1, 2].map((k) => value[value.length === 1 ? 0 : k] ?? 0);
  }

  private tint(name: string): number[] {
    return this.vector(name).map((value) => (this.has('linearTint') ? Math.max(value, 0) : linearOf(value)));
  }

  private transform(name: string): THREE.Matrix3 {
    const rows = this.variables.get(name);
    if (rows?.length !== 6) return new THREE.Matrix3();
    return new THREE.Matrix3(rows[0], rows[1], rows[2], rows[3], rows[4], rows[5], 0, 0, 1);
  }

  private setTransforms(): void {
    this.set('storedUv', this.transform('storeduv'));
    this.set('baseTransform', this.transform('basetexturetransform'));
    this.set('bumpTransform', this.transform('bumptransform'));
    const [u, v] = this.vector('detailscale');
    const own = this.has('twoTextures') ? 'texture2transform' : 'detailtexturetransform';
    const followsBase = !this.has('twoTextures') && !this.variables.has(own);
    const detail = this.transform(followsBase ? 'basetexturetransform' : own);
    this.set('detailTransform', new THREE.Matrix3().makeScale(u, v).multiply(detail));
  }

  private setLayers(): void {
    const layers = [1, 2, 3, 4];
    const range = (start: string, end: string): number[] => {
      const low = this.number(start, 0);
      return [low, Math.max(this.number(end, 1), low + 1e-3)];
    };
    this.set('layerRanges', layers.flatMap((n) => [
      ...range(`texture${n}_lumstart`, `texture${n}_lumend`),
      ...range(`texture${n}_blendstart`, `texture${n}_blendend`),
    ]));
    this.set('layerScales', layers.flatMap((n) => [
      ...this.vector(`texture${n}_uvscale`).slice(0, 2),
      this.number(`lumblendfactor${n}`, 1),
    ]));
  }
}
