// The parts of a GLB's JSON that the player reads. docs/schemas describes our own extensions.
import type { GameDocument, GameplayExtensions } from './gameplay.ts';

export type Vector2 = [number, number];
export type Vector3 = [number, number, number];
export type Vector4 = [number, number, number, number];

export type Blend = 'opaque' | 'alpha' | 'addByAlpha' | 'modulate' | 'modulateTwice';

export interface VariableReference {
  variable: string;
  component?: number;
}
export type Operand = VariableReference | number[];

export interface Proxy {
  kind: string;
  result: VariableReference;
  inputs: Record<string, Operand>;
}

export interface Shading {
  shader: 'surface' | 'water' | 'refract' | 'clouds' | 'none';
  blend: Blend;
  features: string[];
  variables: Record<string, number[]>;
  textures: Record<string, number[] | undefined>;
  cubemap?: number;
  proxies: Proxy[];
}

export interface Fog {
  color: Vector3;
  secondColor?: Vector3;
  direction?: Vector3;
  start?: number;
  end?: number;
  maxDensity?: number;
  radial?: boolean;
  density?: number;
}

export interface Effect {
  entityIndex: number;
  material?: number;
  blend?: Blend;
  color: Vector4;
  hidden: boolean;
  inSkybox: boolean;
}

export interface Sprite extends Effect {
  origin: Vector3;
  size: Vector2;
  orientation: 'screen' | 'upright' | 'fixed';
  right?: Vector3;
  up?: Vector3;
  frameRate: number;
  glow: boolean;
  distant: boolean;
  keepsScreenSize: boolean;
  dazzles: boolean;
  fadeIn?: Vector2;
  dimsBeyond?: number;
  facing?: Vector3;
}

export interface Beam extends Effect {
  start: Vector3;
  end: Vector3;
  width: number;
  fadesEndOn: boolean;
  shades: Vector2;
  repeats: number;
  scrollRate: number;
  noise: number;
}

export interface AutoExposureRange {
  min: number;
  max: number;
  rate: number;
  bloomScale: number;
}

export interface ColorCorrection {
  origin: Vector3;
  falloff?: Vector2;
  weight: number;
  texture?: number;
}

export interface LightSamples {
  texture: number;
  atlasSize: Vector2;
  places: number;
  shapes: number;
}

export interface Visibility {
  root: number;
  planes: number;
  children: number;
  clusterCount: number;
  rows: number;
}

/** Its positions and distances are in the map's own axes and units. */
export interface Environment {
  fog?: Fog;
  skyboxFog?: Fog;
  autoExposure?: AutoExposureRange;
  fixedExposure?: number;
  lightExponent: number;
  lightStyles: { style: number; values: number[] }[];
  lightSamples?: LightSamples;
  colorCorrections: ColorCorrection[];
  cubemaps: { origin?: Vector3; place?: Vector4 }[];
  cubemapTexture?: number;
  sprites: Sprite[];
  beams: Beam[];
  skyCorners?: number;
  visibility?: Visibility;
}

export interface InstanceLight {
  color: Vector3;
  position?: Vector3;
  direction?: Vector3;
  attenuation?: Vector3;
  nearest?: number;
  range?: number;
  fadeDistance?: number;
  cone?: { innerCosine: number; outerCosine: number; exponent: number };
}

export interface Material {
  name?: string;
  pbrMetallicRoughness?: { baseColorFactor?: Vector4; baseColorTexture?: { index: number } };
  emissiveTexture?: { index: number };
  alphaMode?: 'OPAQUE' | 'MASK' | 'BLEND';
  alphaCutoff?: number;
  doubleSided?: boolean;
  extensions?: {
    BSPTOGLB_shading?: Shading;
    KHR_materials_unlit?: object;
    MOZ_lightmap?: { index: number };
  };
}

export interface Primitive {
  material?: number;
  extras?: { bspFaceTriangleCounts?: number[] };
  extensions?: {
    BSPTOGLB_shading?: { faceLifts?: number[]; faceCubemaps?: (number | null)[] };
    BSPTOGLB_instance_light?: { colors?: number };
    KHR_materials_variants?: { mappings: { material: number; variants: number[] }[] };
  };
}

export interface NodeExtras {
  role?: string;
  entityIndex?: number;
  classname?: string;
  targetname?: string;
  keyValues?: { key: string; value: string }[];
  modelPath?: string;
  staticPropIndex?: number;
  staticPropIndices?: number[];
  contents?: string;
}

export interface Node {
  name?: string;
  mesh?: number;
  camera?: number;
  children?: number[];
  extras?: NodeExtras;
  extensions?: {
    BSPTOGLB_shading?: { ambient: Vector3[]; lightIndices: number[] };
    BSPTOGLB_instance_light?: { ambient: number; lightIndices: number };
  };
}

export interface Document extends GameDocument {
  asset: { extras?: { unitScale?: number; exposure?: number } };
  scenes?: { name?: string; nodes?: number[] }[];
  nodes?: Node[];
  meshes?: { primitives: Primitive[] }[];
  materials?: Material[];
  bufferViews?: { extensions?: { EXT_meshopt_compression?: { count: number } } }[];
  extensions?: GameplayExtensions & {
    BSPTOGLB_environment?: Environment;
    BSPTOGLB_instance_light?: { lights: InstanceLight[] };
    KHR_materials_variants?: { variants: { name: string }[] };
  };
}
