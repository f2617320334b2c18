import type * as THREE from 'three';
import type { MapFile } from '../format/map-file.ts';
import type { FrameUniforms } from './frame-uniforms.ts';
import { tableOf } from './tables.ts';

export class Cubemaps {
  private readonly built: { index: number; origin: THREE.Vector3 }[];

  constructor(private readonly file: MapFile) {
    this.built = file.environment.cubemaps.flatMap(({ origin }, index) =>
      origin ? [{ index, origin: file.point(origin) }] : [],
    );
  }

  /** The one that the game gives a model at this point. */
  nearest(point: THREE.Vector3): number | undefined {
    let best: number | undefined;
    let least = Infinity;
    for (const { index, origin } of this.built) {
      const distance = origin.distanceToSquared(point);
      if (distance < least) [best, least] = [index, distance];
    }
    return best;
  }

  async upload({ values }: FrameUniforms): Promise<void> {
    const { cubemaps, cubemapTexture } = this.file.environment;
    values.cubemapTable.value = tableOf(new Float32Array(cubemaps.flatMap(({ place }) => place ?? [0, 0, 0, 0])));
    if (cubemapTexture === undefined) return;
    values.cubemapAtlas.value = (await this.file.texture(cubemapTexture, false)) ?? null;
  }
}
