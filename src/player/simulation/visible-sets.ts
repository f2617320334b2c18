import type { Vector3 } from '../format/document.ts';

/** What a point outside the map's open space is in. From there, all is visible. */
export const NO_CLUSTER = -1;

/** The map's tree of planes, and which of its clusters can be seen from each. */
export class VisibleSets {
  private readonly wordsInRow: number;

  /** A reference is the index of a node, -1 for solid space, or -2 minus a cluster. */
  constructor(
    private readonly root: number,
    private readonly planes: ArrayLike<number>,
    private readonly children: ArrayLike<number>,
    private readonly rows: Uint32Array,
    clusterCount: number,
  ) {
    this.wordsInRow = Math.ceil(clusterCount / 32);
  }

  clusterAt(point: Vector3): number {
    return this.clustersIn(point, [0, 0, 0])[0] ?? NO_CLUSTER;
  }

  /** Those that a box reaches into. `reach` is half of its size. */
  clustersIn(centre: Vector3, reach: Vector3): number[] {
    const clusters = new Set<number>();
    const pending = [this.root];
    // No node is met twice in a tree. The count ends the walk in a damaged one.
    for (let left = this.children.length + 1; pending.length > 0 && left > 0; left--) {
      const node = pending.pop() ?? -1;
      if (node < -1) clusters.add(-2 - node);
      if (node < 0) continue;
      let height = -this.planes[4 * node + 3];
      let thickness = 0;
      for (let axis = 0; axis < 3; axis++) {
        height += this.planes[4 * node + axis] * centre[axis];
        thickness += Math.abs(this.planes[4 * node + axis]) * reach[axis];
      }
      if (height >= -thickness) pending.push(this.children[2 * node]);
      if (height < thickness) pending.push(this.children[2 * node + 1]);
    }
    return [...clusters];
  }

  /** A thing that lies in no cluster may still be seen, through a window onto the void. */
  seesAny(from: number, clusters: number[]): boolean {
    if (from === NO_CLUSTER || clusters.length === 0) return true;
    const row = from * this.wordsInRow;
    return clusters.some((each) => ((this.rows[row + (each >> 5)] >>> (each & 31)) & 1) === 1);
  }
}
