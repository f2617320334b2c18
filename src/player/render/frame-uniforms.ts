import * as THREE from 'three';
import type { Fog } from '../format/document.ts';
import type { MapFile } from '../format/map-file.ts';

/** Far below any map, for a height that is not in use. */
export const NO_HEIGHT = -1e20;

const sampler = (): THREE.IUniform<THREE.Texture | null> => ({ value: null });

/** The uniforms that all materials of a map share. The shaders say what each means. */
export class FrameUniforms {
  readonly values = {
    unit: { value: 1 },
    time: { value: 0 },
    exposure: { value: 1 },
    storedExposure: { value: 1 },
    lightExponent: { value: 1 },
    viewportSize: { value: new THREE.Vector2(1, 1) },
    showsBumps: { value: true },
    showsDetail: { value: true },
    showsReflections: { value: true },
    showsRefraction: { value: true },
    fogColor: { value: new THREE.Vector3() },
    fogRange: { value: new THREE.Vector4() },
    fogDensity: { value: 0 },
    toLightSpace: { value: new THREE.Matrix4() },
    clipHeight: { value: NO_HEIGHT },
    mirrorHeight: { value: NO_HEIGHT },
    frameCopy: sampler(),
    mirrorImage: sampler(),
    lightmap: sampler(),
    lightTable: sampler(),
    probeTable: sampler(),
    colorTable: sampler(),
    cubemapTable: sampler(),
    cubemapAtlas: sampler(),
  };

  constructor(private readonly file: MapFile) {
    this.values.unit.value = file.unit;
    this.values.storedExposure.value = file.storedExposure;
    this.values.lightExponent.value = file.environment.lightExponent;
  }

  setFog(fog: Fog | undefined, camera: THREE.Camera): void {
    const { fogColor, fogRange, fogDensity } = this.values;
    const { unit } = this.file;
    const { start = 0, end = 1, maxDensity = 0, radial = false, density = 0 } = fog ?? {};
    fogRange.value.set(start * unit, 1 / ((end - start) * unit), maxDensity, Number(radial));
    fogDensity.value = density / unit;
    if (!fog) return;
    fogColor.value.fromArray(fog.color);
    if (!fog.secondColor || !fog.direction) return;
    const along = camera.getWorldDirection(new THREE.Vector3()).dot(this.file.direction(fog.direction));
    fogColor.value.lerp(new THREE.Vector3(...fog.secondColor), 0.5 - 0.5 * along);
  }
}
