import * as THREE from 'three';
import type { Node, Primitive } from '../format/document.ts';
import type { MaterialState } from './material-state.ts';
import type { Use } from './materials.ts';

/** One primitive of one node, as the player draws it. */
export interface Drawable {
  mesh: THREE.Mesh;
  primitive: Primitive;
  node: Node;
  /** The node that stands for its entity or prop. */
  owner: Node;
  /** That of its top-level group, such as "world" or "props". */
  role: string;
  state: MaterialState;
  use: Use;
  pass: number;
  /** Once the map's logic has given it a colour of its own: the uniform, and the material's state that it was made for. */
  tint?: { value: number[]; state: MaterialState; material: THREE.Material };
  /** Of an instanced mesh: which instance each of those that are drawn now is. */
  shownInstances?: number[];
}

/** A run of a geometry's indices. */
export interface IndexRun {
  start: number;
  count: number;
}

/** One for each face. A primitive without faces is cut into runs of equal length. */
export function runsOf({ mesh, primitive }: Drawable): IndexRun[] {
  const TRIANGLES_IN_RUN = 64;
  const total = mesh.geometry.index?.count ?? 0;
  const triangles =
    primitive.extras?.bspFaceTriangleCounts ??
    new Array<number>(Math.ceil(total / 3 / TRIANGLES_IN_RUN)).fill(TRIANGLES_IN_RUN);
  let end = 0;
  return triangles.map((each) => {
    const start = end;
    end = THREE.MathUtils.clamp(start + 3 * each, start, total);
    return { start, count: end - start };
  });
}

/** The loader shares a geometry among primitives. This one shares only its arrays. */
export function ownGeometryOf(shared: THREE.BufferGeometry): THREE.BufferGeometry {
  const names: Record<string, string | undefined> = { uv1: 'lightmapUv', color: 'vertexColor', _shader_input: 'shaderInput' };
  const geometry = new THREE.BufferGeometry();
  for (const [name, attribute] of Object.entries(shared.attributes)) geometry.setAttribute(names[name] ?? name, attribute);
  geometry.setIndex(shared.index);
  geometry.morphAttributes = shared.morphAttributes;
  geometry.morphTargetsRelative = shared.morphTargetsRelative;
  geometry.boundingBox = shared.boundingBox?.clone() ?? null;
  geometry.boundingSphere = shared.boundingSphere?.clone() ?? null;
  return geometry;
}

/** Calls `visit` once for each vertex of a primitive's faces, with the number of its face. */
export function forEachFaceVertex(drawable: Drawable, visit: (vertex: number, face: number) => void): void {
  const { index, attributes } = drawable.mesh.geometry;
  if (!index) return;
  const isVisited = new Uint8Array(attributes.position.count);
  runsOf(drawable).forEach(({ start, count }, face) => {
    for (let at = start; at < start + count; at++) {
      const vertex = index.getX(at);
      if (!isVisited[vertex]) visit(vertex, face);
      isVisited[vertex] = 1;
    }
  });
}
