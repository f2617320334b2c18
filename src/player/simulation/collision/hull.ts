// A box against a convex shape, by separating axes: the two are apart if their shadows on one of a
// few axes are. Those are the shape's normals, the box's, and the products of their edges.
import { cross, dot, IDENTITY, length, scale, subtract, unit, type Vec } from '../geometry.ts';

/** A swept box stops this far from a surface, so that rounding never puts it inside. */
export const CLEARANCE = 1 / 32;
/** A move that nears a surface by less than this runs along it. */
const PARALLEL = 1e-4;

/** The extent of a shape along one axis. */
interface Slab {
  axis: Vec;
  least: number;
  most: number;
}

export type Hull = Slab[];

/** `triangles` are three indices each. Edges within a flat face give no axis. */
export function hullOf(corners: Vec[], triangles: ArrayLike<number>): Hull {
  const faces: { normal: Vec; area: number; first: number }[] = [];
  for (let first = 0; first < triangles.length; first += 3) {
    const [a, b, c] = [corners[triangles[first]], corners[triangles[first + 1]], corners[triangles[first + 2]]];
    const product = cross(subtract(b, a), subtract(c, a));
    faces.push({ normal: unit(product), area: length(product), first });
  }
  // Of equal axes the first is kept, and a large triangle has the truest normal.
  faces.sort((a, b) => b.area - a.area);
  const axes = [...IDENTITY.axes, ...faces.map(({ normal }) => normal)];
  const edges = new Map<number, { direction: Vec; normal: Vec }>();
  for (const { normal, first } of faces) {
    for (let k = 0; k < 3; k++) {
      const [from, to] = [triangles[first + k], triangles[first + ((k + 1) % 3)]];
      const key = Math.min(from, to) * corners.length + Math.max(from, to);
      const known = edges.get(key);
      if (!known) edges.set(key, { direction: unit(subtract(corners[to], corners[from])), normal });
      else if (dot(known.normal, normal) > 0.99999) edges.delete(key);
    }
  }
  for (const { direction } of edges.values()) {
    for (const side of IDENTITY.axes) {
      const product = cross(direction, side);
      if (length(product) > 1e-3) axes.push(unit(product));
    }
  }
  const hull: Hull = [];
  for (const axis of axes) {
    if (length(axis) === 0 || hull.some((slab) => Math.abs(dot(slab.axis, axis)) > 1 - 1e-9)) continue;
    const slab = { axis, least: Infinity, most: -Infinity };
    for (const corner of corners) {
      slab.least = Math.min(slab.least, dot(axis, corner));
      slab.most = Math.max(slab.most, dot(axis, corner));
    }
    hull.push(slab);
  }
  return hull;
}

const reachAlong = (axis: Vec, half: Vec): number =>
  Math.abs(axis[0]) * half[0] + Math.abs(axis[1]) * half[1] + Math.abs(axis[2]) * half[2];

export interface Impact {
  /** Of the move, before the box stops. */
  share: number;
  normal: Vec;
}

/** Nothing if the box misses the hull, or starts inside it: it may always leave. */
export function sweepHull(hull: Hull, centre: Vec, half: Vec, move: Vec): Impact | undefined {
  let [enters, leaves] = [-Infinity, 1];
  let normal: Vec | undefined;
  for (const { axis, least, most } of hull) {
    const reach = reachAlong(axis, half);
    const [start, travel] = [dot(axis, centre), dot(axis, move)];
    for (let side = -1; side <= 1; side += 2) {
      const gap = (side > 0 ? start - most : least - start) - reach;
      const nears = -side * travel;
      if (gap <= 0) {
        if (gap > nears) leaves = Math.min(leaves, gap / nears);
        continue;
      }
      if (gap - nears >= CLEARANCE || (gap > nears && nears < PARALLEL)) return undefined;
      const share = (gap - CLEARANCE) / nears;
      if (share > enters) [enters, normal] = [share, scale(axis, side)];
    }
  }
  return normal && enters < leaves ? { share: Math.max(enters, 0), normal } : undefined;
}

export interface Overlap {
  /** The shortest way out. */
  normal: Vec;
  depth: number;
}

export function overlapOfHull(hull: Hull, centre: Vec, half: Vec): Overlap | undefined {
  let [depth, way, side] = [Infinity, hull[0].axis, 1];
  for (const { axis, least, most } of hull) {
    const [reach, at] = [reachAlong(axis, half), dot(axis, centre)];
    const [above, below] = [most + reach - at, at - least + reach];
    if (above < 0 || below < 0) return undefined;
    if (Math.min(above, below) < depth) [depth, way, side] = [Math.min(above, below), axis, above <= below ? 1 : -1];
  }
  return { normal: scale(way, side), depth };
}
