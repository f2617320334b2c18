import { boundsOf, touches, type Box } from '../geometry.ts';

const MOST_IN_LEAF = 6;

/** Finds the items whose boxes touch another. A branch is split when it is first searched. */
export class BoxTree<Item extends { box: Box }> {
  readonly box: Box;
  private halves?: BoxTree<Item>[];

  constructor(private readonly items: Item[]) {
    const { min } = boundsOf(items.map(({ box }) => box.min));
    this.box = { min, max: boundsOf(items.map(({ box }) => box.max)).max };
  }

  search(box: Box, visit: (item: Item) => void): void {
    if (!touches(this.box, box)) return;
    if (this.items.length > MOST_IN_LEAF) {
      for (const half of (this.halves ??= this.split())) half.search(box, visit);
    } else {
      for (const item of this.items) if (touches(item.box, box)) visit(item);
    }
  }

  /** Splits every branch now, so that no later search stalls. */
  splitAll(): this {
    if (this.items.length > MOST_IN_LEAF) for (const half of (this.halves ??= this.split())) half.splitAll();
    return this;
  }

  private split(): BoxTree<Item>[] {
    const sizes = this.box.max.map((most, k) => most - this.box.min[k]);
    const axis = Math.max(sizes.indexOf(Math.max(...sizes)), 0);
    this.items.sort((a, b) => a.box.min[axis] + a.box.max[axis] - b.box.min[axis] - b.box.max[axis]);
    const middle = this.items.length >> 1;
    return [new BoxTree(this.items.slice(0, middle)), new BoxTree(this.items.slice(middle))];
  }
}
