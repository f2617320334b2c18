// Shapes, and the bodies that place them in the world. A part's hull is worked out when a player
// first comes near it.
import type { CollisionTables } from '../../format/gameplay.ts';
import { boundsOf, combined, inverse, movedBox, perAxis, turned, type Box, type Transform, type Vec } from '../geometry.ts';
import { BoxTree } from './box-tree.ts';
import { hullOf, type Hull } from './hull.ts';

/** The bits of a piece's flags. A piece that is a surface is not convex. */
export const Contents = { solid: 1, ladder: 2, water: 4, trigger: 8, surface: 16 } as const;

export interface Piece {
  box: Box;
  flags: number;
  /** What steps on it sound like. */
  material: string;
  corners: Float32Array;
  triangles: Uint16Array;
  /** Of a surface: each triangle as a convex piece. */
  parts?: BoxTree<Piece>;
}

export interface Shape {
  pieces: Piece[];
  tree: BoxTree<Piece>;
}

const cornerOf = (corners: Float32Array, index: number): Vec => [corners[3 * index], corners[3 * index + 1], corners[3 * index + 2]];

export const cornersOf = ({ corners }: Pick<Piece, 'corners'>): Vec[] => Array.from({ length: corners.length / 3 }, (_, i) => cornerOf(corners, i));

function partsOf(surface: Piece): BoxTree<Piece> {
  const parts: Piece[] = [];
  const triangles = new Uint16Array([0, 1, 2]);
  for (let at = 0; at < surface.triangles.length; at += 3) {
    const points = [0, 1, 2].map((k) => cornerOf(surface.corners, surface.triangles[at + k]));
    parts.push({ box: boundsOf(points), flags: surface.flags, material: surface.material, corners: new Float32Array(points.flat()), triangles });
  }
  return new BoxTree(parts);
}

export class Body<Owner> {
  box: Box;
  transform: Transform;
  private toShape: Transform;
  private readonly hulls = new Map<Piece, Hull>();

  /** `rest` leads from the shape to the world as the map starts. The world itself has no owner. */
  constructor(
    readonly shape: Shape,
    readonly rest: Transform,
    readonly owner?: Owner,
  ) {
    this.transform = rest;
    this.toShape = inverse(rest);
    this.box = movedBox(rest, shape.tree.box);
  }

  /** `motion` leads from where it starts to where it is now. */
  place(motion: Transform): void {
    const earlier = this.transform;
    this.transform = combined(motion, this.rest);
    this.toShape = inverse(this.transform);
    this.box = movedBox(this.transform, this.shape.tree.box);
    if (earlier.axes.some((axis, i) => axis.some((value, k) => value !== this.transform.axes[i][k]))) this.hulls.clear();
  }

  /** Visits the convex parts near a box of the world that have any of these contents. */
  search(box: Box, contents: number, visit: (part: Piece) => void): void {
    const local = movedBox(this.toShape, box);
    this.shape.tree.search(local, (piece) => {
      if (!(piece.flags & contents)) return;
      if (piece.flags & Contents.surface) (piece.parts ??= partsOf(piece)).search(local, visit);
      else visit(piece);
    });
  }

  /** Turned as the body is, and around its origin. */
  hullOf(part: Piece): Hull {
    const hull = this.hulls.get(part) ?? hullOf(cornersOf(part).map((corner) => turned(this.transform, corner)), part.triangles);
    this.hulls.set(part, hull);
    return hull;
  }
}

export interface StoredBody {
  shape: Shape;
  rest: Transform;
  /** Negative for the world and its static props. */
  entityIndex: number;
}

/** The records of docs/schemas/collision-tables.schema.json. */
const NUMBERS_IN_PIECE = 5;
const NUMBERS_IN_BODY = 14;

export function unpackBodies({ surfaces, corners, triangles, pieces, bodies }: CollisionTables): StoredBody[] {
  // Not an array, which a damaged shape number would stretch to billions of holes.
  const lists = new Map<number, Piece[]>();
  let [corner, index] = [0, 0];
  for (let at = 0; at < pieces.length; at += NUMBERS_IN_PIECE) {
    const [shape, cornerCount, triangleCount, flags, surface] = pieces.subarray(at, at + NUMBERS_IN_PIECE);
    const own = { corners: corners.subarray(corner, (corner += 3 * cornerCount)), triangles: triangles.subarray(index, (index += 3 * triangleCount)) };
    const list = lists.get(shape) ?? [];
    lists.set(shape, list);
    list.push({ ...own, box: boundsOf(cornersOf(own)), flags, material: surfaces[surface] });
  }
  const shapes = new Map([...lists].map(([shape, list]) => [shape, { pieces: list, tree: new BoxTree(list).splitAll() }]));
  const found: StoredBody[] = [];
  for (let at = 0; at < bodies.length; at += NUMBERS_IN_BODY) {
    const vector = (i: number): Vec => perAxis((k) => bodies[at + 2 + 3 * i + k]);
    const shape = shapes.get(bodies[at]);
    if (shape) found.push({ shape, entityIndex: bodies[at + 1], rest: { axes: [vector(0), vector(1), vector(2)], origin: vector(3) } });
  }
  return found;
}
