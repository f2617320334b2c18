// Lights the GPU instances of `--preset web` as BSPTOGLB_instance_light says (see docs/web.md).
// Copy it along with load-map.js.
import * as THREE from 'three';

/** @typedef {import('three/addons/loaders/GLTFLoader.js').GLTFParser} Parser */
/**
 * @typedef {object} Light
 * @property {number[]} color
 * @property {number[]} [position]
 * @property {number[]} [direction]
 * @property {number[]} [attenuation]
 * @property {number} [nearest]
 * @property {number} [range]
 * @property {number} [fadeDistance]
 * @property {{innerCosine: number, outerCosine: number, exponent: number}} [cone]
 */

const NAME = 'BSPTOGLB_instance_light';
const TABLE_WIDTH = 2048; // the least that WebGL 2 allows a texture
const CUBE_SIDES = 6; // and as many lights to an instance
const TEXELS_PER_LIGHT = 5;
const [SUN, ATTENUATED, FADING] = [0, 1, 2];

// An instance has more light than fits in vertex attributes, so all of it is read from textures.
const DECLARATIONS = /* glsl */ `
  uniform highp sampler2D lightTable;
  uniform highp sampler2D probeTable;
  uniform highp sampler2D colorTable;
  uniform int vertexCount;
  uniform int coloredInstances;
  uniform float highlightKnee;
  varying vec3 vInstanceLight;

  vec4 entry(highp sampler2D table, int index) {
    int width = textureSize(table, 0).x;
    return texelFetch(table, ivec2(index % width, index / width), 0);
  }

  vec3 directLight(int index, vec3 point, vec3 facing) {
    int first = index * ${TEXELS_PER_LIGHT};
    vec4 colorAndKind = entry(lightTable, first);
    vec4 directionAndRange = entry(lightTable, first + 1);
    vec3 color = colorAndKind.rgb;
    if (colorAndKind.a == ${SUN}.0) return color * max(-dot(facing, directionAndRange.xyz), 0.0);

    vec4 positionAndNearest = entry(lightTable, first + 2);
    vec4 falloff = entry(lightTable, first + 3);
    vec3 offset = positionAndNearest.xyz - point;
    vec3 toLight = offset / max(length(offset), 1e-9);
    float reach = max(length(offset), positionAndNearest.w);
    if (directionAndRange.w > 0.0 && reach > directionAndRange.w) return vec3(0.0);
    color *= max(dot(facing, toLight), 0.0);
    if (colorAndKind.a == ${FADING}.0) return color * max(falloff.w - reach, 0.0);

    vec4 cone = entry(lightTable, first + 4);
    if (cone.w > 0.0) {
      float cosine = -dot(toLight, directionAndRange.xyz);
      if (cosine <= cone.y) return vec3(0.0);
      color *= cosine;
      if (cosine < cone.x) color *= pow((cosine - cone.y) / (cone.x - cone.y), cone.z);
    }
    float divisor = dot(falloff.xyz, vec3(1.0, reach, reach * reach));
    return divisor > 0.0 ? color / divisor : vec3(0.0);
  }

  vec3 instanceLight(mat4 place) {
    if (gl_InstanceID < coloredInstances) {
      vec3 stored = entry(colorTable, gl_InstanceID * vertexCount + gl_VertexID).rgb;
      return stored * stored / max(1.0 - stored * stored, 1.0 / 128.0);
    }
    vec3 point = (place * vec4(position, 1.0)).xyz;
    vec3 facing = normalize(mat3(place) * normal);
    vec3 light = vec3(0.0);
    for (int side = 0; side < ${CUBE_SIDES}; side++) {
      vec4 ambientAndLight = entry(probeTable, gl_InstanceID * ${CUBE_SIDES} + side);
      float toward = max(side % 2 == 0 ? facing[side / 2] : -facing[side / 2], 0.0);
      light += ambientAndLight.rgb * toward * toward;
      if (ambientAndLight.a < 65535.0) light += directLight(int(ambientAndLight.a), point, facing);
    }
    return max(light, 0.0);
  }

  vec3 rollOff(vec3 light) {
    float headroom = 1.0 - highlightKnee;
    vec3 rolledOff = 1.0 - headroom * exp((highlightKnee - light) / headroom);
    return mix(light, rolledOff, step(highlightKnee, light));
  }
`;

/**
 * A texture that holds a list of four-component values, row after row.
 * @param {Float32Array | Uint8Array} values
 */
function tableOf(values) {
  const isFloat = values instanceof Float32Array;
  const count = Math.max(values.length / 4, 1);
  const width = Math.min(count, Math.max(TABLE_WIDTH, Math.ceil(Math.sqrt(count))));
  const height = Math.ceil(count / width);
  const texels = new (isFloat ? Float32Array : Uint8Array)(4 * width * height);
  texels.set(values);
  const table = new THREE.DataTexture(texels, width, height);
  if (isFloat) table.type = THREE.FloatType;
  table.needsUpdate = true;
  return table;
}

/** @param {Light} light */
function texelsOf({ color, position, direction, attenuation, nearest, range, fadeDistance, cone }) {
  const positionedKind = attenuation ? ATTENUATED : FADING;
  return [
    [...color, position ? positionedKind : SUN],
    [...(direction ?? [0, 0, 0]), range ?? 0],
    [...(position ?? [0, 0, 0]), nearest ?? 0],
    [...(attenuation ?? [0, 0, 0]), fadeDistance ?? 0],
    cone ? [cone.innerCosine, cone.outerCosine, cone.exponent, 1] : [0, 0, 0, 0],
  ].flat();
}

/**
 * Each texel has one side of an instance's ambient cube, and the number of one of its lights.
 * @param {Parser} parser
 * @param {{ambient: number, lightIndices: number}} extension A node's.
 */
async function loadProbes(parser, extension) {
  const ambient = await parser.getDependency('accessor', extension.ambient);
  const lights = await parser.getDependency('accessor', extension.lightIndices);
  const values = new Float32Array(4 * ambient.count);
  for (let i = 0; i < ambient.count; i++) {
    values.set([ambient.getX(i), ambient.getY(i), ambient.getZ(i), lights.getX(i)], 4 * i);
  }
  return tableOf(values);
}

/**
 * @param {Parser} parser
 * @param {THREE.InstancedMesh} mesh
 * @param {{colors?: number}} extension Its primitive's.
 * @param {Record<string, THREE.IUniform>} shared The uniforms of its node.
 */
async function lightMesh(parser, mesh, extension, shared) {
  const colors =
    extension.colors === undefined
      ? new Uint8Array(0)
      : (await parser.getDependency('accessor', extension.colors)).array;
  const vertexCount = mesh.geometry.attributes.position.count;
  /** @type {Record<string, THREE.IUniform>} */
  const uniforms = {
    ...shared,
    colorTable: { value: tableOf(colors) },
    vertexCount: { value: vertexCount },
    coloredInstances: { value: colors.length / 4 / vertexCount },
  };
  const material = /** @type {THREE.Material} */ (mesh.material).clone();
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = shader.vertexShader.replace(
      'void main() {',
      `${DECLARATIONS}\nvoid main() {\nvInstanceLight = rollOff(instanceLight(instanceMatrix));`,
    );
    shader.fragmentShader = `varying vec3 vInstanceLight;\n${shader.fragmentShader}`.replace(
      '#include <color_fragment>',
      '$&\ndiffuseColor.rgb *= vInstanceLight;',
    );
  };
  material.addEventListener('dispose', () => {
    for (const { value } of Object.values(uniforms)) if (value.isTexture) value.dispose();
  });
  mesh.material = material;
}

/**
 * Gives each instance in all scenes of a loaded file its own light. Without the extension, it does
 * nothing.
 * @param {import('three/addons/loaders/GLTFLoader.js').GLTF} gltf
 */
export async function bindInstanceLight({ parser }) {
  const { extensions, nodes, meshes } = parser.json;
  const root = extensions?.[NAME];
  if (!root) return;
  const lightTable = { value: tableOf(new Float32Array(root.lights.flatMap(texelsOf))) };
  const highlightKnee = { value: root.highlightKnee };

  for (const [index, node] of nodes.entries()) {
    if (!node.extensions?.[NAME]) continue;
    const probeTable = { value: await loadProbes(parser, node.extensions[NAME]) };
    const object = await parser.getDependency('node', index);
    const drawn = object.isInstancedMesh ? [object] : object.children;
    for (const [i, primitive] of meshes[node.mesh].primitives.entries()) {
      // The one colour for each instance is for viewers that lack this file.
      drawn[i].instanceColor = null;
      const extension = primitive.extensions?.[NAME];
      if (!extension) continue;
      await lightMesh(parser, drawn[i], extension, { lightTable, probeTable, highlightKnee });
    }
  }
}
