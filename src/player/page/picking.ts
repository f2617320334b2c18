import * as THREE from 'three';
import type { Drawable } from '../render/drawable.ts';
import { Pass } from '../render/passes.ts';
import type { World } from '../render/world.ts';

/** A label and a value. */
export type Fact = [string, string];

function isVisible(object: THREE.Object3D | null): boolean {
  return !object || (object.visible && isVisible(object.parent));
}

function factsOf({ owner, state, shownInstances }: Drawable, instance: number | undefined): Fact[] {
  const { classname, targetname, entityIndex, modelPath, staticPropIndex, staticPropIndices } = owner.extras ?? {};
  const prop = instance === undefined ? staticPropIndex : staticPropIndices?.[shownInstances?.[instance] ?? instance];
  const facts: [string, string | number | undefined][] = [
    ['Entity', classname && classname !== 'worldspawn' ? `${classname} (${entityIndex})` : undefined],
    ['Name', targetname],
    ['Static prop', prop],
    ['Model', modelPath],
    ['Material', state.source.name],
  ];
  return facts.flatMap(([label, value]) => (value === undefined ? [] : [[label, String(value)] as Fact]));
}

/** What is under a point of the screen, which runs from -1 to 1. Empty if that is only the sky. */
export function identify(world: World, camera: THREE.Camera, point: THREE.Vector2): Fact[] {
  const ray = new THREE.Raycaster();
  ray.setFromCamera(point, camera);
  for (const pass of [Pass.solid, Pass.late]) ray.layers.enable(pass);
  const drawables = new Map<THREE.Object3D, Drawable>();
  for (const drawable of world.drawables) {
    // Its instances have changed since it last measured them.
    if (drawable.mesh instanceof THREE.InstancedMesh) drawable.mesh.boundingSphere = null;
    if (isVisible(drawable.mesh)) drawables.set(drawable.mesh, drawable);
  }
  const [hit] = ray.intersectObjects([...drawables.keys()], false);
  const drawable = hit && drawables.get(hit.object);
  if (!drawable) return [];
  return [...factsOf(drawable, hit.instanceId), ['At', world.file.inMap(hit.point).map(Math.round).join(' ')]];
}
