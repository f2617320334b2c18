// A running map: its entities, their events and the player, stepped in ticks from a seed.
import type { Actor, GameData } from '../../format/gameplay.ts';
import { Body, unpackBodies, type StoredBody } from '../collision/body.ts';
import { Space } from '../collision/space.ts';
import { add, boundsOf, subtract, type Box } from '../geometry.ts';
import { seededRandom } from '../random.ts';
import { NO_WISH, Walker, type Wish } from '../walking/walker.ts';
import { TICK, type Cue } from './cues.ts';
import { Directory } from './directory.ts';
import type { Entity } from './entity.ts';
import { EventQueue, MOST_EVENTS_IN_TICK, type GameEvent } from './event-queue.ts';
import { createEntity } from './kinds.ts';
import { PlayerEntity } from './player-entity.ts';
import type { Camera, FogController } from './screen-effects.ts';
import type { Soundscape } from './sounds.ts';

/** A template spawns nothing while this many copies are in the game. */
const MOST_COPIES = 1024;

export class Game {
  ticks = 0;
  readonly random: () => number;
  readonly queue = new EventQueue();
  readonly entities = new Directory();
  readonly space: Space<Entity>;
  readonly walker: Walker<Entity>;
  readonly player: PlayerEntity;
  /** Outside this, the player has fallen out of the map. */
  readonly playable: Box;
  /** These three are by the index of an entity in the map. Copies are in none of them. */
  readonly actors: Map<number, Actor>;
  readonly originals = new Map<number, Entity>();
  readonly sequences: GameData['sequences'];
  /** Those that have moved in the last tick, or since. */
  readonly moved = new Set<Entity>();
  readonly usables = new Set<Entity>();
  readonly fields = new Set<Entity>();
  /** How often each "class.input" was sent to an entity that does not take it. */
  readonly unhandled = new Map<string, number>();
  camera?: Camera;
  soundscape?: Soundscape;
  fogController?: FogController;
  /** Whether each event is a cue too. */
  isTracing = false;
  private readonly storedBodies = new Map<number, StoredBody>();
  private readonly awake = new Set<Entity>();
  private readonly doomed = new Set<Entity>();
  private copies = { alive: 0, made: 0 };

  constructor(
    { actors, movement, collision, sequences }: GameData,
    readonly cue: (cue: Cue) => void = () => undefined,
    seed = 1,
  ) {
    this.random = seededRandom(seed);
    this.sequences = sequences;
    this.actors = new Map(actors.map((actor) => [actor.entityIndex, actor]));
    const bodies = unpackBodies(collision);
    for (const body of bodies) this.storedBodies.set(body.entityIndex, body);
    this.space = new Space(bodies.filter(({ entityIndex }) => entityIndex < 0).map(({ shape, rest }) => new Body<Entity>(shape, rest)));
    this.walker = new Walker(this.space, movement);
    this.player = new PlayerEntity(this, { entityIndex: -1, classname: 'player', kind: 'player', origin: [0, 0, 0] });
    this.entities.add(this.player);
    this.spawn(actors.filter(({ present = true }) => present), false);
    const boxes = [this.space.bounds, ...[...this.space.bodies].map(({ box }) => box)].filter(({ min, max }) => min[0] <= max[0]);
    const { min, max } = boundsOf([...boxes.flatMap((box) => [box.min, box.max]), ...this.player.starts().map(({ feet }) => feet)]);
    this.playable = { min: subtract(min, [512, 512, 512]), max: add(max, [512, 512, 4096]) };
  }

  get time(): number {
    return this.ticks * TICK;
  }

  /** Movement and thinking, then the queue, then deletions. */
  tick(wish: Wish = NO_WISH): void {
    this.ticks++;
    this.moved.clear();
    for (const entity of this.awake) if (!entity.think()) this.awake.delete(entity);
    this.placeBodies();
    this.player.act(wish);
    for (let count = 0; count < MOST_EVENTS_IN_TICK; ) {
      const event = this.queue.takeDue(this.time);
      if (!event) break;
      count += Math.max(this.deliver(event), 1);
    }
    this.placeBodies();
    for (const entity of this.doomed) this.delete(entity);
    this.doomed.clear();
  }

  /** Sends an input as if the player had caused it. It arrives in the next tick. */
  send(target: string, input: string, value = ''): void {
    this.queue.add({ time: this.time, output: '', target, input, value, activator: this.player, sender: this.player });
  }

  /** Shows a message, as Quake does in the middle of the screen. */
  say(text: string): void {
    this.cue({ kind: 'text', text, place: [-1, 0.35], color: [1, 1, 1], seconds: 2.5, channel: -1 });
  }

  wake(entity: Entity): void {
    this.awake.add(entity);
  }

  /** It goes, with its children, at the end of the tick. */
  remove(entity: Entity): void {
    this.doomed.add(entity);
    for (const child of entity.children) this.remove(child);
  }

  rename(entity: Entity, name: string): void {
    this.entities.remove(entity);
    entity.name = name;
    this.entities.add(entity);
  }

  nextCopyNumber(): number {
    return ++this.copies.made;
  }

  spawnCopies(actors: Actor[]): boolean {
    if (this.copies.alive + actors.length > MOST_COPIES) return false;
    this.copies.alive += actors.length;
    this.spawn(actors, true);
    return true;
  }

  private spawn(actors: Actor[], areCopies: boolean): void {
    const made = new Map<number, Entity>();
    for (const actor of actors) {
      const entity = createEntity(this, actor, areCopies ? this.actors.get(actor.entityIndex) : actor);
      const stored = this.storedBodies.get(actor.entityIndex);
      if (stored) this.space.bodies.add((entity.body = new Body(stored.shape, stored.rest, entity)));
      if (areCopies) entity.place();
      else this.originals.set(actor.entityIndex, entity);
      made.set(actor.entityIndex, entity);
      this.entities.add(entity);
    }
    for (const entity of made.values()) {
      const { parent } = entity.actor;
      if (parent !== undefined) entity.setParent(made.get(parent) ?? this.originals.get(parent));
    }
    for (const entity of made.values()) {
      entity.start?.();
      if (entity.press) this.usables.add(entity);
      if (entity.field) this.fields.add(entity);
      if (areCopies) this.cue({ kind: 'spawn', entity });
    }
  }

  private placeBodies(): void {
    for (const entity of this.moved) entity.place();
  }

  /** Returns how many entities it reached. */
  private deliver(event: GameEvent): number {
    const { sender, output, target, input, value } = event;
    const receivers = this.entities.find(target, event);
    if (this.isTracing && receivers.length === 0) this.cue({ kind: 'event', sender, output, receiver: target, input, value, outcome: 'no target' });
    for (const receiver of receivers) {
      const handler = receiver.handlerOf(input);
      const outcome = handler ? 'handled' : 'unhandled';
      if (this.isTracing) this.cue({ kind: 'event', sender, output, receiver: receiver.name || receiver.classname, input, value, outcome });
      const key = `${receiver.classname}.${input.toLowerCase()}`;
      if (handler) handler(event);
      else this.unhandled.set(key, (this.unhandled.get(key) ?? 0) + 1);
    }
    return receivers.length;
  }

  private delete(entity: Entity): void {
    if (!this.entities.all.has(entity)) return;
    this.entities.remove(entity);
    entity.isSolid = entity.isSeen = entity.isEnabled = false;
    entity.parent?.children.delete(entity);
    for (const set of [this.awake, this.usables, this.fields]) set.delete(entity);
    if (entity.body) this.space.bodies.delete(entity.body);
    if (entity.actor === entity.rest) this.originals.delete(entity.actor.entityIndex);
    else this.copies.alive--;
    if (this.camera === entity) this.camera = undefined;
    this.cue({ kind: 'remove', entity });
  }
}
