import { add, addScaled, boxAround, length, perAxis, scale, subtract, touches, ZERO, type Box, type Vec } from '../geometry.ts';
import { Contents, type Body, type Piece } from './body.ts';
import { BoxTree } from './box-tree.ts';
import { CLEARANCE, overlapOfHull, sweepHull, type Impact, type Overlap } from './hull.ts';

export interface Contact<Owner> {
  /** None for the world. */
  owner?: Owner;
  piece: Piece;
}

/** What a query meets: these contents of the world, and of the owners that it accepts. */
export interface Filter<Owner> {
  contents: number;
  accepts: (owner: Owner) => boolean;
}

export const SOLIDS: Filter<{ isSolid: boolean }> = { contents: Contents.solid, accepts: (owner) => owner.isSolid };

/** All bodies of a map. Boxes are given by their centres and half of their sizes. */
export class Space<Owner> {
  /** Those of entities, which come, go and move. */
  readonly bodies = new Set<Body<Owner>>();
  private readonly world: BoxTree<Body<Owner>>;

  constructor(fixed: Body<Owner>[]) {
    this.world = new BoxTree(fixed).splitAll();
  }

  get bounds(): Box {
    return this.world.box;
  }

  sweep(centre: Vec, half: Vec, move: Vec, filter: Filter<Owner>): (Impact & Contact<Owner>) | undefined {
    const swept = boxAround(addScaled(centre, move, 0.5), perAxis((k) => half[k] + Math.abs(move[k]) / 2 + 2 * CLEARANCE));
    let first: (Impact & Contact<Owner>) | undefined;
    this.search(swept, filter, (body, piece) => {
      const impact = sweepHull(body.hullOf(piece), subtract(centre, body.transform.origin), half, move);
      // Of two that it rests on, the flatter is its ground.
      if (impact && (!first || impact.share < first.share || (impact.share === first.share && impact.normal[2] > first.normal[2]))) {
        first = { share: impact.share, normal: impact.normal, owner: body.owner, piece };
      }
    });
    return first;
  }

  /** A sweep of a point. A long one goes in stages, as the box around all of it would hold much of the map. */
  ray(from: Vec, move: Vec, filter: Filter<Owner>): (Impact & Contact<Owner>) | undefined {
    const stages = Math.min(Math.ceil(length(move) / 256), 64);
    for (let stage = 0; stage < stages; stage++) {
      const hit = this.sweep(addScaled(from, move, stage / stages), ZERO, scale(move, 1 / stages), filter);
      if (hit) return { ...hit, share: (stage + hit.share) / stages };
    }
    return undefined;
  }

  overlaps(centre: Vec, half: Vec, filter: Filter<Owner>): (Overlap & Contact<Owner>)[] {
    const found: (Overlap & Contact<Owner>)[] = [];
    this.search(boxAround(centre, add(half, [CLEARANCE, CLEARANCE, CLEARANCE])), filter, (body, piece) => {
      const overlap = overlapOfHull(body.hullOf(piece), subtract(centre, body.transform.origin), half);
      if (overlap) found.push({ normal: overlap.normal, depth: overlap.depth, owner: body.owner, piece });
    });
    return found;
  }

  private search(box: Box, { contents, accepts }: Filter<Owner>, visit: (body: Body<Owner>, piece: Piece) => void): void {
    const searchBody = (body: Body<Owner>): void => body.search(box, contents, (piece) => visit(body, piece));
    this.world.search(box, searchBody);
    for (const body of this.bodies) if (touches(body.box, box) && body.owner && accepts(body.owner)) searchBody(body);
  }
}
