// Draws only what the map's visible sets say can be seen from the camera's cluster. A primitive
// spans the whole map, so its faces or instances are tested one by one, and packed to its front.
import * as THREE from 'three';
import type { MapFile } from '../format/map-file.ts';
import { inflate } from '../format/inflate.ts';
import { NO_CLUSTER, VisibleSets } from '../simulation/visible-sets.ts';
import { runsOf, type Drawable } from './drawable.ts';
import { Pass } from './passes.ts';
import { numbersOf } from './tables.ts';

/** A face or an instance. Its box is in the space of its mesh. */
interface Piece {
  box: THREE.Box3;
  clusters: number[];
}

/** A drawable that stands still. `show` takes the numbers of the pieces to draw. */
interface Scenery {
  drawable: Drawable;
  pieces: Piece[];
  show: (numbers: number[]) => void;
}

function facesOf(drawable: Drawable): { boxes: THREE.Box3[]; show: Scenery['show'] } {
  const { geometry } = drawable.mesh;
  const all = Uint32Array.from(geometry.index?.array ?? []);
  const runs = runsOf(drawable);
  const corner = new THREE.Vector3();
  const boxes = runs.map(({ start, count }) => {
    const box = new THREE.Box3();
    for (const vertex of all.subarray(start, start + count)) {
      box.expandByPoint(corner.fromBufferAttribute(geometry.attributes.position, vertex));
    }
    return box;
  });
  const index = new THREE.BufferAttribute(all.slice(), 1).setUsage(THREE.DynamicDrawUsage);
  geometry.setIndex(index);
  const show = (numbers: number[]): void => {
    let end = 0;
    for (const { start, count } of numbers.map((number) => runs[number])) {
      index.array.set(all.subarray(start, start + count), end);
      end += count;
    }
    geometry.setDrawRange(0, end);
    index.needsUpdate = true;
  };
  return { boxes, show };
}

function instancesOf(drawable: Drawable, mesh: THREE.InstancedMesh): { boxes: THREE.Box3[]; show: Scenery['show'] } {
  const attributes = [mesh.instanceMatrix, mesh.geometry.attributes.lookups].filter((each) => each !== undefined);
  const originals = attributes.map((attribute) => attribute.array.slice());
  const placement = new THREE.Matrix4();
  const boxes = Array.from({ length: mesh.count }, (_, i) => {
    mesh.getMatrixAt(i, placement);
    return new THREE.Box3().copy(mesh.geometry.boundingBox ?? new THREE.Box3()).applyMatrix4(placement);
  });
  const show = (numbers: number[]): void => {
    attributes.forEach((attribute, k) => {
      const size = attribute.itemSize;
      numbers.forEach((number, slot) => attribute.array.set(originals[k].subarray(number * size, (number + 1) * size), slot * size));
      attribute.needsUpdate = true;
    });
    mesh.count = numbers.length;
    drawable.shownInstances = numbers;
  };
  return { boxes, show };
}

export class Culling {
  /** Around the pieces that are shown, in the space of each mesh. */
  readonly shownBoxes = new Map<Drawable, THREE.Box3[]>();
  private readonly scenery: Scenery[] = [];
  private readonly bounds = new Map<Drawable, THREE.Box3>();
  private readonly movers: Drawable[] = [];
  private cluster?: number;

  private constructor(
    private readonly file: MapFile,
    private readonly sets: VisibleSets | undefined,
    drawables: Drawable[],
  ) {
    for (const drawable of drawables) {
      const { mesh, role, pass } = drawable;
      if (pass === Pass.sky || pass === Pass.skybox || !mesh.frustumCulled) continue;
      if (mesh instanceof THREE.InstancedMesh) this.addScenery(drawable, instancesOf(drawable, mesh));
      else if (role === 'world' || role === 'details') this.addScenery(drawable, facesOf(drawable));
      else this.movers.push(drawable);
    }
  }

  static async load(file: MapFile, drawables: Drawable[]): Promise<Culling> {
    const stored = file.environment.visibility;
    if (!stored) return new Culling(file, undefined, drawables);
    const planes = numbersOf(await file.accessor(stored.planes));
    const children = numbersOf(await file.accessor(stored.children));
    const rows = new Uint32Array(await inflate(await file.bufferView(stored.rows)));
    return new Culling(file, new VisibleSets(stored.root, planes, children, rows, stored.clusterCount), drawables);
  }

  /** Without an eye, all is shown. */
  moveTo(eye: THREE.Vector3 | undefined): void {
    const cluster = (eye && this.sets?.clusterAt(this.file.inMap(eye))) ?? NO_CLUSTER;
    if (cluster !== this.cluster) this.showSceneryOf(cluster);
    for (const drawable of this.movers) {
      const { geometry, matrixWorld } = drawable.mesh;
      const box = new THREE.Box3().copy(geometry.boundingBox ?? new THREE.Box3()).applyMatrix4(matrixWorld);
      this.bounds.set(drawable, this.sees(box) ? box : box.makeEmpty());
    }
  }

  /** Leaves out, of what the last `moveTo` showed, all that lies outside a camera's view. */
  lookThrough(camera: THREE.Camera): void {
    const projection = new THREE.Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    const frustum = new THREE.Frustum().setFromProjectionMatrix(projection);
    for (const [{ mesh, pass }, box] of this.bounds) {
      mesh.frustumCulled = false;
      // A layer, unlike `visible`, does not hide the mesh's children.
      if (!box.isEmpty() && frustum.intersectsBox(box)) mesh.layers.set(pass);
      else mesh.layers.disableAll();
    }
  }

  sees(worldBox: THREE.Box3): boolean {
    const from = this.cluster ?? NO_CLUSTER;
    return from === NO_CLUSTER || (this.sets?.seesAny(from, this.clustersOf(worldBox)) ?? true);
  }

  private addScenery(drawable: Drawable, { boxes, show }: { boxes: THREE.Box3[]; show: Scenery['show'] }): void {
    const pieces = boxes.map((box) => ({ box, clusters: this.clustersOf(box.applyMatrix4(drawable.mesh.matrixWorld)) }));
    this.scenery.push({ drawable, pieces, show });
  }

  private clustersOf(worldBox: THREE.Box3): number[] {
    // A face lies in a plane of the tree, and must reach the open space in front of it.
    const MARGIN = 1;
    if (!this.sets || worldBox.isEmpty()) return [];
    const centre = this.file.inMap(worldBox.getCenter(new THREE.Vector3()));
    const [x, y, z] = this.file.inMap(worldBox.getSize(new THREE.Vector3())).map((size) => Math.abs(size) / 2 + MARGIN);
    return this.sets.clustersIn(centre, [x, y, z]);
  }

  private showSceneryOf(cluster: number): void {
    this.cluster = cluster;
    for (const { drawable, pieces, show } of this.scenery) {
      const numbers = [...pieces.keys()].filter((i) => this.sets?.seesAny(cluster, pieces[i].clusters) ?? true);
      const boxes = numbers.map((i) => pieces[i].box);
      show(numbers);
      this.shownBoxes.set(drawable, boxes);
      this.bounds.set(drawable, boxes.reduce((all, box) => all.union(box), new THREE.Box3()));
    }
  }
}
