import type { InstanceLight, Vector3 } from '../format/document.ts';
import type { FrameUniforms } from './frame-uniforms.ts';
import { tableOf } from './tables.ts';

const CUBE_SIDES = 6;
const NO_LIGHT = 65535;

/** For a model on its own, and for a map that has no light: a key light, a fill and a soft sky. */
const STUDIO_LIGHTS: InstanceLight[] = [
  { color: [0.95, 0.9, 0.82], direction: [-0.62, -0.66, -0.42] },
  { color: [0.22, 0.26, 0.34], direction: [0.72, -0.2, 0.66] },
];
const STUDIO_AMBIENT = [0.26, 0.22, 0.36, 0.12, 0.24, 0.24].flatMap((grey) => [grey, grey, grey]);

/** In the layout that model-light.glsl reads. */
function texelsOf({ color, position, direction, attenuation, nearest, range, fadeDistance, cone }: InstanceLight): number[] {
  const none: Vector3 = [0, 0, 0];
  return [
    [...color, position ? 0 : 1],
    [...(direction ?? none), range ?? 0],
    [...(position ?? none), nearest ?? 0],
    [...(attenuation ?? none), fadeDistance ?? 0],
    cone ? [cone.innerCosine, cone.outerCosine, cone.exponent, 1] : [0, 0, 0, 0],
  ].flat();
}

/** Gathers the light of all props into tables, so that props can share their materials. */
export class ModelLights {
  readonly studioProbe: number;
  private readonly probes: number[] = [];
  private readonly colors: Uint8Array[] = [];
  private colorCount = 0;

  constructor(private readonly lights: InstanceLight[]) {
    const indices = STUDIO_LIGHTS.map((_, i) => lights.length + i);
    this.studioProbe = this.addProbes(STUDIO_AMBIENT, indices);
  }

  /** Takes six colours and six lights for each probe. Returns the index of the first probe. */
  addProbes(ambient: ArrayLike<number>, lightIndices: ArrayLike<number>): number {
    const first = this.probes.length / (4 * CUBE_SIDES);
    for (let i = 0; i < ambient.length / 3; i++) {
      this.probes.push(ambient[3 * i], ambient[3 * i + 1], ambient[3 * i + 2], lightIndices[i] ?? NO_LIGHT);
    }
    return first;
  }

  /** Takes four bytes for each vertex. Returns the index of the first. */
  addColors(bytes: Uint8Array): number {
    this.colors.push(bytes);
    this.colorCount += bytes.length / 4;
    return this.colorCount - bytes.length / 4;
  }

  upload({ values }: FrameUniforms): void {
    const colors = new Uint8Array(4 * this.colorCount);
    let at = 0;
    for (const bytes of this.colors) {
      colors.set(bytes, at);
      at += bytes.length;
    }
    values.colorTable.value = tableOf(colors);
    values.probeTable.value = tableOf(new Float32Array(this.probes));
    values.lightTable.value = tableOf(new Float32Array([...this.lights, ...STUDIO_LIGHTS].flatMap(texelsOf)));
  }
}
