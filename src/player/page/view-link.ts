// The address holds the viewpoint as "#view=X,Y,Z,PITCH,YAW", in the terms of the game's getpos.
// With "&walk" after it, the visitor stands there, and does not fly.
import * as THREE from 'three';
import type { Player } from '../player.ts';

const { degToRad, radToDeg } = THREE.MathUtils;

export function linkOf({ camera, world, session }: Player): string {
  const place = world?.file.inMap(camera.position) ?? [0, 0, 0];
  // The game looks along +X at a yaw of 0, and a positive pitch is downwards.
  const angles = [-radToDeg(camera.rotation.x), THREE.MathUtils.euclideanModulo(radToDeg(camera.rotation.y) + 90, 360)];
  return `#view=${[...place, ...angles].map((value) => Number(value.toFixed(1))).join(',')}${session?.isWalking ? '&walk' : ''}`;
}

/** Does nothing unless the address holds a viewpoint. */
export function followLink({ camera, world, session }: Player, hash: string): void {
  const parameters = new URLSearchParams(hash.slice(1));
  const numbers = parameters.get('view')?.split(',').map(Number);
  if (!world || numbers?.length !== 5 || !numbers.every(Number.isFinite)) return;
  const [x, y, z, pitch, yaw] = numbers;
  camera.position.copy(world.file.point([x, y, z]));
  camera.rotation.set(-degToRad(pitch), degToRad(yaw - 90), 0);
  session?.setWalking(parameters.has('walk'));
}
