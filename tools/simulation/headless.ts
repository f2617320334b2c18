// The page's simulation without a page, for the tests and the benchmark.
import { loadGameData, type GameData, type GameDocument } from '../../src/player/format/gameplay.ts';
import { Contents } from '../../src/player/simulation/collision/body.ts';
import type { Vec } from '../../src/player/simulation/geometry.ts';
import { TICK, type Cue } from '../../src/player/simulation/logic/cues.ts';
import { Button } from '../../src/player/simulation/logic/doors.ts';
import { Game } from '../../src/player/simulation/logic/game.ts';
import { ParticleEffects } from '../../src/player/simulation/particles/effects.ts';
import { seededRandom } from '../../src/player/simulation/random.ts';
import { NO_WISH, type Wish } from '../../src/player/simulation/walking/walker.ts';

export { takeCensus } from '../../src/player/simulation/logic/census.ts';

type Document = GameDocument & { bufferViews: { byteOffset?: number; byteLength: number }[] };

export class Run {
  /** With the game's time of each. */
  readonly cues: (Cue & { time: number })[] = [];
  readonly game: Game;
  readonly particles: ParticleEffects;

  private constructor(json: Document, data: GameData, seed: number) {
    this.game = new Game(data, (cue) => this.cues.length < 100_000 && this.cues.push({ ...cue, time: this.game?.time ?? 0 }), seed);
    this.particles = new ParticleEffects(json.extensions?.BSPTOGLB_particles?.systems ?? [], this.game);
  }

  /** Of a GLB of the web preset. */
  static async open(glb: Uint8Array<ArrayBuffer>, seed = 1): Promise<Run> {
    const jsonEnd = 20 + new DataView(glb.buffer, glb.byteOffset).getUint32(12, true);
    const json: Document = JSON.parse(new TextDecoder().decode(glb.subarray(20, jsonEnd)));
    const data = await loadGameData(json, async (index) => {
      const { byteOffset = 0, byteLength } = json.bufferViews[index];
      return glb.subarray(jsonEnd + 8 + byteOffset).subarray(0, byteLength);
    });
    if (!data) throw new Error('the file has no logic');
    return new Run(json, data, seed);
  }

  walkFromStart(number = 0): void {
    this.game.player.isWalking = true;
    this.game.player.spawn(number);
  }

  pass(seconds: number, wish: Partial<Wish> = {}): void {
    for (let left = Math.round(seconds / TICK); left > 0; left--) this.game.tick({ ...NO_WISH, ...wish });
  }

  /** Returns the seconds that it took. Throws if it takes over five minutes. */
  until(isDone: () => boolean, wish: Partial<Wish> = {}): number {
    const start = this.game.time;
    while (!isDone()) {
      if (this.game.time > start + 300) throw new Error(`never: ${isDone}, with the player at ${this.game.walker.feet}`);
      this.game.tick({ ...NO_WISH, ...wish });
    }
    return this.game.time - start;
  }

  /** Faces a point of the floor plan, and runs there. */
  runTo(x: number, y: number): void {
    const { walker } = this.game;
    const isThere = (): boolean => {
      walker.yaw = (Math.atan2(y - walker.feet[1], x - walker.feet[0]) * 180) / Math.PI;
      return Math.hypot(x - walker.feet[0], y - walker.feet[1]) < 6;
    };
    this.until(isThere, { forward: 0.5 });
  }

  pressEveryButton(): void {
    for (const entity of this.game.entities.all) if (entity instanceof Button) entity.press(this.game.player);
  }

  /** Runs, turns, jumps, ducks, uses and shoots at random. `watch` is called after each tick. */
  wander(seconds: number, seed: number, watch: () => void = () => undefined): void {
    const random = seededRandom(seed);
    const { walker } = this.game;
    let [wish, turn] = [NO_WISH, 0];
    for (let tick = 0; tick < seconds / TICK; tick++) {
      if (tick % 25 === 0) {
        const [jump, duck, use, attack] = [0.3, 0.15, 0.5, 0.2].map((share) => random() < share);
        wish = { forward: random() < 0.85 ? 1 : -1, right: Math.round(2 * random() - 1), jump, duck, use, attack };
        turn = random() < 0.5 ? 0 : 10 * (random() - 0.5);
        walker.pitch = 120 * (random() - 0.5);
      }
      walker.yaw += turn;
      this.game.tick(wish);
      watch();
    }
  }

  /** Where the player is, if he is within one of the world's own walls. */
  placeInWall(): Vec | undefined {
    const { space, walker } = this.game;
    const overlaps = space.overlaps(walker.centre, walker.half, { contents: Contents.solid, accepts: () => false });
    return overlaps.length > 0 ? walker.feet : undefined;
  }
}
