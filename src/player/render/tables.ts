import * as THREE from 'three';

/** The least that WebGL 2 allows a texture. */
const WIDTH = 2048;

/** A texture that holds a list of four-component values, for `entryOf` in the shaders. */
export function tableOf(values: Float32Array | Uint8Array): THREE.DataTexture {
  const isFloat = values instanceof Float32Array;
  const count = Math.max(values.length / 4, 1);
  const width = Math.min(count, Math.max(WIDTH, Math.ceil(Math.sqrt(count))));
  const height = Math.ceil(count / width);
  const texels = new (isFloat ? Float32Array : Uint8Array)(4 * width * height);
  texels.set(values);
  const table = new THREE.DataTexture(texels, width, height);
  if (isFloat) table.type = THREE.FloatType;
  table.needsUpdate = true;
  return table;
}

/** The values of an accessor as plain numbers, however they are stored. */
export function numbersOf(attribute: THREE.BufferAttribute | THREE.InterleavedBufferAttribute): Float32Array {
  const { count, itemSize } = attribute;
  const numbers = new Float32Array(count * itemSize);
  for (let i = 0; i < count; i++) {
    for (let k = 0; k < itemSize; k++) numbers[i * itemSize + k] = attribute.getComponent(i, k);
  }
  return numbers;
}
