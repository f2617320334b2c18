import * as THREE from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { checkDocument } from './checks.ts';
import type { Document, Environment, Vector3 } from './document.ts';

const NO_ENVIRONMENT: Environment = {
  lightExponent: 1,
  lightStyles: [],
  colorCorrections: [],
  cubemaps: [],
  sprites: [],
  beams: [],
};

/** A parsed GLB, with its JSON and the means to fetch what that refers to. */
export class MapFile {
  readonly json: Document;
  readonly environment: Environment;
  /** The file's units for each of the map's. */
  readonly unit: number;
  /** The light of its props and vertex colours has been multiplied by this. */
  readonly storedExposure: number;
  readonly isModel: boolean;
  private readonly textures = new Map<string, Promise<THREE.Texture | undefined>>();

  private constructor(readonly gltf: GLTF) {
    this.json = gltf.parser.json;
    this.environment = this.json.extensions?.BSPTOGLB_environment ?? NO_ENVIRONMENT;
    this.unit = this.json.asset.extras?.unitScale ?? 1;
    this.storedExposure = this.json.asset.extras?.exposure ?? 1;
    this.isModel = this.json.scenes?.[0]?.name === 'model';
  }

  /** `imagePrefix` goes before the address of each image that is a file of its own. */
  static async parse(bytes: ArrayBuffer, imagePrefix: string): Promise<MapFile> {
    const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
    loader.register(({ json }) => ({ name: 'checks', beforeRoot: async () => checkDocument(json, bytes.byteLength) }));
    return new MapFile(await loader.parseAsync(bytes, imagePrefix));
  }

  accessor(index: number): Promise<THREE.BufferAttribute> {
    return this.gltf.parser.getDependency('accessor', index);
  }

  bufferView(index: number): Promise<ArrayBuffer> {
    return this.gltf.parser.getDependency('bufferView', index);
  }

  node(index: number): Promise<THREE.Object3D> {
    return this.gltf.parser.getDependency('node', index);
  }

  /** Nothing if its image cannot be loaded. A colour is decoded from sRGB as it is sampled. */
  texture(index: number, isColor: boolean): Promise<THREE.Texture | undefined> {
    const key = `${index} ${isColor}`;
    const made = this.textures.get(key) ?? this.loadTexture(index, isColor);
    this.textures.set(key, made);
    return made;
  }

  /** From the map's own axes to glTF's. */
  direction([x, y, z]: Readonly<Vector3>): THREE.Vector3 {
    return new THREE.Vector3(x, z, -y);
  }

  point(inMap: Readonly<Vector3>): THREE.Vector3 {
    return this.direction(inMap).multiplyScalar(this.unit);
  }

  /** From glTF's axes and the file's units to the map's own. */
  inMap({ x, y, z }: THREE.Vector3): Vector3 {
    return [x / this.unit, -z / this.unit, y / this.unit];
  }

  async dispose(): Promise<void> {
    for (const texture of await Promise.all(this.textures.values())) texture?.dispose();
  }

  private async loadTexture(index: number, isColor: boolean): Promise<THREE.Texture | undefined> {
    const shared: THREE.Texture | null = await this.gltf.parser.getDependency('texture', index);
    if (!shared) return undefined;
    const texture = shared.clone();
    texture.colorSpace = isColor ? THREE.SRGBColorSpace : THREE.NoColorSpace;
    if (texture.generateMipmaps && texture.magFilter === THREE.LinearFilter) texture.anisotropy = 8;
    return texture;
  }
}
