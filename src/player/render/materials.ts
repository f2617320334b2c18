// Makes three.js's materials. A material of the file becomes one for each way in which it is used.
import * as THREE from 'three';
import type { Blend, Shading } from '../format/document.ts';
import albedo from '../shaders/albedo.glsl';
import clouds from '../shaders/clouds.fragment.glsl';
import common from '../shaders/common.glsl';
import fog from '../shaders/fog.glsl';
import fragmentCommon from '../shaders/fragment-common.glsl';
import modelLight from '../shaders/model-light.glsl';
import phong from '../shaders/phong.glsl';
import refract from '../shaders/refract.fragment.glsl';
import surface from '../shaders/surface.fragment.glsl';
import vertex from '../shaders/surface.vertex.glsl';
import varyings from '../shaders/varyings.glsl';
import water from '../shaders/water.fragment.glsl';
import type { FrameUniforms } from './frame-uniforms.ts';
import type { MaterialState } from './material-state.ts';

/** Where a surface's light comes from. */
export type LightSource = 'none' | 'lightmap' | 'atlas' | 'probe' | 'colors' | 'exposedColors';

export interface Use {
  light: LightSource;
  /** How strongly it is pulled towards the viewer, if it lies on another surface. */
  depthBias?: number;
  /** In place of the material's own. */
  blend?: Blend;
  isSky?: boolean;
  isEffect?: boolean;
  isGlow?: boolean;
}

const FRAGMENT_SHADERS: Record<Shading['shader'], string> = {
  surface: [fog, fragmentCommon, albedo, phong, surface].join('\n'),
  water: [fog, fragmentCommon, water].join('\n'),
  refract: [fog, fragmentCommon, refract].join('\n'),
  clouds,
  none: '',
};

/** The factors of the new colour and of the frame's. */
const BLEND_FACTORS: Record<Exclude<Blend, 'opaque'>, [THREE.BlendingSrcFactor, THREE.BlendingDstFactor]> = {
  alpha: [THREE.SrcAlphaFactor, THREE.OneMinusSrcAlphaFactor],
  addByAlpha: [THREE.OneFactor, THREE.OneFactor],
  modulate: [THREE.DstColorFactor, THREE.ZeroFactor],
  modulateTwice: [THREE.DstColorFactor, THREE.SrcColorFactor],
};

function setBlend(material: THREE.Material, blend: Blend): void {
  if (blend === 'opaque') return;
  [material.blendSrc, material.blendDst] = BLEND_FACTORS[blend];
  // The frame's alpha marks the sky, and stays as it is.
  material.blendSrcAlpha = THREE.ZeroFactor;
  material.blendDstAlpha = THREE.OneFactor;
  material.blending = THREE.CustomBlending;
  material.transparent = true;
  material.depthWrite = false;
}

export class Materials {
  private readonly shared = new Map<MaterialState, Map<string, THREE.ShaderMaterial>>();
  private readonly all: THREE.ShaderMaterial[] = [];

  /** `mapDefines` hold for all of them. */
  constructor(
    private readonly frame: FrameUniforms,
    private readonly mapDefines: Record<string, boolean>,
  ) {}

  find(state: MaterialState, use: Use): THREE.ShaderMaterial {
    const byUse = this.shared.get(state) ?? new Map<string, THREE.ShaderMaterial>();
    this.shared.set(state, byUse);
    const key = JSON.stringify(use);
    const material = byUse.get(key) ?? this.create(state, use);
    byUse.set(key, material);
    return material;
  }

  /** A material of its own, with further uniforms. */
  create(state: MaterialState, use: Use, own: Record<string, THREE.IUniform> = {}): THREE.ShaderMaterial {
    const blend = use.blend ?? state.shading.blend;
    const head = [common, varyings, modelLight].join('\n');
    const material = new THREE.ShaderMaterial({
      defines: this.definesOf(state, use, blend),
      uniforms: { ...this.frame.values, ...state.uniforms, effectColor: { value: [1, 1, 1, 1] }, ...own },
      vertexShader: `${head}\n${vertex}`,
      fragmentShader: `${head}\n${FRAGMENT_SHADERS[state.shading.shader]}`,
      side: state.source.doubleSided || use.isEffect ? THREE.DoubleSide : THREE.FrontSide,
      depthTest: !use.isGlow && !use.isSky,
      polygonOffset: use.depthBias !== undefined,
      polygonOffsetFactor: -(use.depthBias ?? 0),
      polygonOffsetUnits: -4 * (use.depthBias ?? 0),
    });
    material.forceSinglePass = true;
    Object.assign(material.defaultAttributeValues, { vertexColor: [1, 1, 1, 1], lookups: [0, 0, 0], normal: [0, 0, 0] });
    setBlend(material, blend);
    this.all.push(material);
    return material;
  }

  dispose(): void {
    for (const material of this.all) material.dispose();
  }

  private definesOf(state: MaterialState, use: Use, blend: Blend): Record<string, unknown> {
    const { features, variables } = state.shading;
    const names = [
      ...features.map((feature) => `FEATURE_${feature}`),
      ...[...state.frames.keys()].map((role) => `HAS_${role}`),
      `BLEND_${blend}`,
      `LIGHT_${use.light}`,
    ];
    // A name from a file becomes part of a shader, so it must be nothing but a name.
    const safe = names.filter((name) => /^\w+$/.test(name)).sort();
    return {
      ...Object.fromEntries(safe.map((name) => [name, true])),
      ...this.mapDefines,
      SKY: use.isSky ?? false,
      EFFECT: use.isEffect ?? false,
      GLOW: use.isGlow ?? false,
      TESTS_ALPHA: 'alphatestreference' in variables,
      LIT_PER_PIXEL: state.frames.has('bump') || state.frames.has('lightWarp'),
      DETAIL_MODE: Math.trunc(variables.detailblendmode?.[0] ?? 0),
    };
  }
}
