// Vectors, boxes and transforms in the map's own axes, where Z is up. None of these changes its arguments.
import type { Vector3 } from '../format/document.ts';

export type Vec = Readonly<Vector3>;

export const ZERO: Vec = [0, 0, 0];
export const UP: Vec = [0, 0, 1];
export const DEGREE = Math.PI / 180;

export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);
export const lerp = (from: number, to: number, share: number): number => from + (to - from) * share;
/** Where `value` lies between the two, from 0 to 1. If they are equal, it is a step. */
export const shareBetween = (from: number, to: number, value: number): number =>
  from === to ? Number(value >= to) : clamp((value - from) / (to - from), 0, 1);

export const perAxis = (component: (axis: number) => number): Vec => [component(0), component(1), component(2)];
export const add = (a: Vec, b: Vec): Vec => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a: Vec, b: Vec): Vec => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const scale = (a: Vec, factor: number): Vec => [a[0] * factor, a[1] * factor, a[2] * factor];
export const addScaled = (a: Vec, b: Vec, factor: number): Vec => [a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor];
export const dot = (a: Vec, b: Vec): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a: Vec, b: Vec): Vec => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
export const length = (a: Vec): number => Math.sqrt(dot(a, a));
export const distance = (a: Vec, b: Vec): number => length(subtract(a, b));
export const mix = (a: Vec, b: Vec, share: number): Vec => addScaled(a, subtract(b, a), share);
export const level = ([x, y]: Vec): Vec => [x, y, 0];

/** Zero stays zero. */
export function unit(a: Vec): Vec {
  const size = length(a);
  return size > 1e-12 ? scale(a, 1 / size) : ZERO;
}

export interface Box {
  min: Vec;
  max: Vec;
}

export const boxAround = (centre: Vec, half: Vec): Box => ({ min: subtract(centre, half), max: add(centre, half) });
export const centreOf = ({ min, max }: Box): Vec => mix(min, max, 0.5);
export const nearestIn = ({ min, max }: Box, point: Vec): Vec => perAxis((k) => clamp(point[k], min[k], max[k]));
/** From six numbers: the least corner, and then the greatest. */
export const boxFrom = (numbers: number[]): Box => ({ min: perAxis((k) => numbers[k]), max: perAxis((k) => numbers[3 + k]) });

export function boundsOf(points: Iterable<Vec>): Box {
  const [min, max]: Vector3[] = [[Infinity, Infinity, Infinity], [-Infinity, -Infinity, -Infinity]];
  for (const point of points) {
    for (let k = 0; k < 3; k++) {
      min[k] = Math.min(min[k], point[k]);
      max[k] = Math.max(max[k], point[k]);
    }
  }
  return { min, max };
}

export function touches(a: Box, b: Box): boolean {
  return a.min[0] <= b.max[0] && b.min[0] <= a.max[0] && a.min[1] <= b.max[1] && b.min[1] <= a.max[1] && a.min[2] <= b.max[2] && b.min[2] <= a.max[2];
}

/** The images of forward, left and up, and then a translation. */
export interface Transform {
  axes: readonly [Vec, Vec, Vec];
  origin: Vec;
}

export const IDENTITY: Transform = { axes: [[1, 0, 0], [0, 1, 0], UP], origin: ZERO };

/** The angles are the game's pitch, yaw and roll, in degrees. */
export function placedAt(origin: Vec, angles: Vec): Transform {
  if (angles[0] === 0 && angles[1] === 0 && angles[2] === 0) return { axes: IDENTITY.axes, origin };
  const [sp, sy, sr] = perAxis((k) => Math.sin(angles[k] * DEGREE));
  const [cp, cy, cr] = perAxis((k) => Math.cos(angles[k] * DEGREE));
  const left: Vec = [sr * sp * cy - cr * sy, sr * sp * sy + cr * cy, sr * cp];
  const forward: Vec = [cp * cy, cp * sy, -sp];
  return { axes: [forward, left, cross(forward, left)], origin };
}

export const forwardOf = (angles: Vec): Vec => placedAt(ZERO, angles).axes[0];

/** The pitch and yaw of something that faces along `direction`. */
export function anglesFacing([x, y, z]: Vec): Vec {
  return [Math.atan2(-z, Math.hypot(x, y)) / DEGREE, Math.atan2(y, x) / DEGREE, 0];
}

export function anglesOf({ axes: [forward, left, up] }: Transform): Vec {
  const [pitch, yaw] = anglesFacing(forward);
  // Facing straight up or down, yaw and roll turn about one axis.
  if (Math.abs(forward[2]) > 0.999999) return [pitch, Math.atan2(-left[0], left[1]) / DEGREE, 0];
  return [pitch, yaw, Math.atan2(left[2], up[2]) / DEGREE];
}

export function turned({ axes: [x, y, z] }: Transform, v: Vec): Vec {
  return [x[0] * v[0] + y[0] * v[1] + z[0] * v[2], x[1] * v[0] + y[1] * v[1] + z[1] * v[2], x[2] * v[0] + y[2] * v[1] + z[2] * v[2]];
}

export const moved = (transform: Transform, point: Vec): Vec => add(turned(transform, point), transform.origin);

/** `inner` first, and then `outer`. */
export function combined(outer: Transform, inner: Transform): Transform {
  const [x, y, z] = inner.axes;
  return { axes: [turned(outer, x), turned(outer, y), turned(outer, z)], origin: moved(outer, inner.origin) };
}

export function inverse({ axes: [x, y, z], origin }: Transform): Transform {
  const rows = [cross(y, z), cross(z, x), cross(x, y)];
  const volume = dot(x, rows[0]);
  const column = (k: number): Vec => perAxis((row) => rows[row][k] / volume);
  return { axes: [column(0), column(1), column(2)], origin: perAxis((row) => -dot(rows[row], origin) / volume) };
}

/** The box around the image of `box`. */
export function movedBox(transform: Transform, box: Box): Box {
  const [x, y, z] = transform.axes;
  const half = scale(subtract(box.max, box.min), 0.5);
  const reach = perAxis((k) => Math.abs(x[k]) * half[0] + Math.abs(y[k]) * half[1] + Math.abs(z[k]) * half[2]);
  return boxAround(moved(transform, centreOf(box)), reach);
}
