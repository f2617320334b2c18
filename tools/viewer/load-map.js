// Loads a converted map into three.js. This is the file to copy into your own project, with
// instance-light.js if you use `--preset web`.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';

function materialsOf(scene) {
  const materials = new Set();
  scene.traverse((object) => object.material && materials.add(object.material));
  return [...materials];
}

/** `--lighting lightmap` names an atlas in MOZ_lightmap, which GLTFLoader leaves to us. */
async function bindLightmap(parser, material) {
  const lightmap = material.userData.gltfExtensions?.MOZ_lightmap;
  if (!lightmap) return;
  await parser.assignTexture(material, 'lightMap', lightmap, THREE.SRGBColorSpace);
  // three.js divides a lightmap by pi.
  material.lightMapIntensity = (lightmap.intensity ?? 1) * Math.PI;
}

/** Whether some surfaces need light and the file brings none, as with `--lighting none`. */
function isDark(scene, materials) {
  return (
    materials.some((material) => !material.isMeshBasicMaterial) &&
    !materials.some((material) => material.lightMap) &&
    !scene.getObjectByProperty('isLight', true)
  );
}

function addFillLight(scene) {
  const sun = new THREE.DirectionalLight(0xffffff, 1.2);
  sun.position.set(1, 3, 2);
  scene.add(sun, new THREE.HemisphereLight(0xffffff, 0x808080, 1.6));
}

/**
 * Returns GLTFLoader's result for the bytes of a GLB. Render it without tone mapping: the
 * converter has already exposed the light. With `stock`, the result is left as it was loaded.
 * `path` goes before the addresses of shared textures: give it the address of the GLB's folder.
 */
export async function loadMap(bytes, { stock = false, path = '' } = {}) {
  const gltf = await new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).parseAsync(bytes, path);
  if (stock) return gltf;
  const materials = materialsOf(gltf.scene);
  await Promise.all(materials.map((material) => bindLightmap(gltf.parser, material)));
  if (gltf.parser.json.extensions?.BSPTOGLB_instance_light) {
    const { bindInstanceLight } = await import('./instance-light.js');
    await bindInstanceLight(gltf);
  }
  if (isDark(gltf.scene, materials)) addFillLight(gltf.scene);
  return gltf;
}

/** The nodes of one role: world, entities, props, details, sky or skybox_3d. */
export function nodesWithRole(scene, role) {
  return scene.children.filter((node) => node.userData.role === role);
}

/** Frees the GPU's copies of a map. */
export function disposeMap(scene) {
  scene.traverse((object) => object.geometry?.dispose());
  for (const material of materialsOf(scene)) {
    for (const value of Object.values(material)) if (value?.isTexture) value.dispose();
    material.dispose();
  }
}
