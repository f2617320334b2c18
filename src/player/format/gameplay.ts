// What a GLB holds for the running game, in the map's own axes and units. docs/schemas describes it.
import type { Vector2, Vector3, Vector4 } from './document.ts';
import { inflate } from './inflate.ts';

export interface Movement {
  width: number;
  height: number;
  duckedHeight: number;
  eyeHeight: number;
  duckedEyeHeight: number;
  duckSeconds: number;
  gravity: number;
  jumpSpeed: number;
  speed: number;
  friction: number;
  stopSpeed: number;
  acceleration: number;
  airAcceleration: number;
  airSpeed: number;
  stepHeight: number;
  ladderSpeed: number;
}

export interface Wire {
  output: string;
  target: string;
  input: string;
  parameter?: string;
  delay?: number;
  times?: number;
}

export interface Actor {
  entityIndex: number;
  classname: string;
  name?: string;
  kind: string;
  origin: Vector3;
  angles?: Vector3;
  parent?: number;
  attachment?: string;
  present?: boolean;
  seen?: boolean;
  solid?: boolean;
  enabled?: boolean;
  settings?: Record<string, unknown>;
  sounds?: Record<string, string | undefined>;
  wires?: Wire[];
}

export interface Logic {
  movement: Movement;
  actors: Actor[];
}

export interface StoredCollision {
  surfaces: string[];
  corners: number;
  triangles: number;
  pieces: number;
  bodies: number;
}

export interface CollisionTables {
  surfaces: string[];
  corners: Float32Array;
  triangles: Uint16Array;
  pieces: Uint32Array;
  bodies: Float32Array;
}

export interface Sound {
  files: number[];
  volume: Vector2;
  pitch: Vector2;
  level: number;
  fromScript?: boolean;
  caption?: string;
}

export interface SoundscapeLayer extends Sound {
  interval?: Vector2;
  position: number;
}

export interface Sounds {
  files: { path: string; loop?: Vector2; bufferView: number }[];
  sounds: (Sound & { name: string })[];
  soundscapes: { name: string; layers: SoundscapeLayer[] }[];
  footsteps: { surface: string; sounds: [string, string] }[];
}

export interface SheetSequence {
  number: number;
  loops: boolean;
  frames: Vector4[];
  durations: number[];
}

export interface ParticleLook {
  material?: number;
  blend: 'alpha' | 'add' | 'addOverBlend' | 'none';
  brightness: number;
  addsSelf: number;
  blendsFrames: boolean;
  hasSecondSequence: boolean;
  screenSize: Vector2;
  sheet: SheetSequence[];
}

/** Its other members depend on its kind. */
export interface ParticleStep {
  kind: string;
}

export interface ParticleDefinition {
  name: string;
  mostParticles: number;
  initialParticles: number;
  drawDistance: number;
  radius: number;
  color: Vector3;
  alpha: number;
  roll: number;
  rollSpeed: number;
  sequence: number;
  look: ParticleLook;
  emitters: ParticleStep[];
  initializers: ParticleStep[];
  operators: ParticleStep[];
  renderers: ParticleStep[];
  children: { system: number; delay: number }[];
}

export interface Sequence {
  seconds: number;
  loops: boolean;
}

export interface GameplayExtensions {
  BSPTOGLB_logic?: Logic;
  BSPTOGLB_collision?: StoredCollision;
  BSPTOGLB_sounds?: Sounds;
  BSPTOGLB_particles?: { systems: ParticleDefinition[] };
}

export interface AnimationExtras {
  entityIndex?: number;
  sequence?: string;
  loops?: boolean;
}

/** The parts of a GLB's JSON that the simulation reads. */
export interface GameDocument {
  extensions?: GameplayExtensions;
  animations?: { extras?: AnimationExtras; samplers: { input: number }[] }[];
  accessors?: { count: number; max?: number[] }[];
}

export interface GameData extends Logic {
  collision: CollisionTables;
  /** By the index of a prop's entity, and then by name. */
  sequences: Map<number, Map<string, Sequence>>;
}

function sequencesOf({ animations = [], accessors = [] }: GameDocument): GameData['sequences'] {
  const found: GameData['sequences'] = new Map();
  for (const { extras: { entityIndex, sequence, loops = false } = {}, samplers } of animations) {
    if (entityIndex === undefined || sequence === undefined) continue;
    const seconds = Math.max(...samplers.map(({ input }) => accessors[input].max?.[0] ?? 0));
    found.set(entityIndex, (found.get(entityIndex) ?? new Map()).set(sequence, { seconds, loops }));
  }
  return found;
}

/** Nothing if the file has no logic, as a model has none. */
export async function loadGameData(json: GameDocument, bufferView: (index: number) => Promise<BufferSource>): Promise<GameData | undefined> {
  const { BSPTOGLB_logic: logic, BSPTOGLB_collision: stored } = json.extensions ?? {};
  if (!logic || !stored) return undefined;
  const views = [stored.corners, stored.triangles, stored.pieces, stored.bodies];
  const [corners, triangles, pieces, bodies] = await Promise.all(views.map(async (view) => inflate(await bufferView(view))));
  const collision = {
    surfaces: stored.surfaces,
    corners: new Float32Array(corners),
    triangles: new Uint16Array(triangles),
    pieces: new Uint32Array(pieces),
    bodies: new Float32Array(bodies),
  };
  return { ...logic, collision, sequences: sequencesOf(json) };
}
