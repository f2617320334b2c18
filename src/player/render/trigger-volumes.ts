// Outlines of the volumes that act on a player, for mappers.
import * as THREE from 'three';
import { Contents, cornersOf } from '../simulation/collision/body.ts';
import { IDENTITY } from '../simulation/geometry.ts';
import type { Entity } from '../simulation/logic/entity.ts';
import type { Game } from '../simulation/logic/game.ts';
import { matrixOf } from './entity-views.ts';
import { Order, Pass } from './passes.ts';
import type { World } from './world.ts';

const ENABLED = new THREE.LineBasicMaterial({ color: 0xffb454, depthTest: false, transparent: true });
const DISABLED = new THREE.LineBasicMaterial({ color: 0x707888, depthTest: false, transparent: true });

export class TriggerVolumes {
  private readonly outlines = new Map<Entity, THREE.LineSegments | undefined>();

  constructor(
    private readonly world: World,
    private readonly game: Game,
  ) {}

  update(areShown: boolean): void {
    for (const entity of areShown ? this.game.entities.all : []) if (!this.outlines.has(entity)) this.outlines.set(entity, this.outlineOf(entity));
    for (const [entity, outline] of this.outlines) {
      if (!areShown || !this.game.entities.all.has(entity)) {
        outline?.removeFromParent().geometry.dispose();
        this.outlines.delete(entity);
      } else if (outline) {
        outline.material = entity.isEnabled ? ENABLED : DISABLED;
        matrixOf(entity.field ? IDENTITY : (entity.body?.transform ?? IDENTITY), this.world.file, outline.matrix);
        outline.matrixWorldNeedsUpdate = true;
      }
    }
  }

  private surfaceOf({ field, body }: Entity): THREE.BufferGeometry | undefined {
    const { file } = this.world;
    if (field) {
      const box = new THREE.Box3().setFromPoints([file.point(field.min), file.point(field.max)]);
      return new THREE.BoxGeometry(...box.getSize(new THREE.Vector3()).toArray()).translate(...box.getCenter(new THREE.Vector3()).toArray());
    }
    const points = (body?.shape.pieces ?? []).filter(({ flags }) => flags & Contents.trigger).flatMap((piece) => {
      const corners = cornersOf(piece);
      return Array.from(piece.triangles, (index) => file.point(corners[index]));
    });
    return points.length > 0 ? new THREE.BufferGeometry().setFromPoints(points) : undefined;
  }

  private outlineOf(entity: Entity): THREE.LineSegments | undefined {
    const surface = this.surfaceOf(entity);
    if (!surface) return undefined;
    const outline = Object.assign(new THREE.LineSegments(new THREE.EdgesGeometry(surface)), { matrixAutoUpdate: false, renderOrder: Order.glow });
    outline.layers.set(Pass.late);
    this.world.scene.add(outline);
    return outline;
  }
}
