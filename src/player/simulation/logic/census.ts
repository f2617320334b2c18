import type { Actor } from '../../format/gameplay.ts';
import { Directory } from './directory.ts';
import type { Entity } from './entity.ts';
import type { Game } from './game.ts';
import { createEntity } from './kinds.ts';

export interface Census {
  /** The connections that reach an entity, and those of them whose input one of their targets takes. */
  live: number;
  handled: number;
  /** The rest, by "class.input", the commonest first. */
  unhandled: [string, number][];
}

/** Counts the map's connections as they are written. Templates' members count, and `!activator` is the player. */
export function takeCensus(game: Game): Census {
  const directory = new Directory();
  const standIn = (actor: Actor): Entity => game.originals.get(actor.entityIndex) ?? createEntity(game, actor);
  for (const entity of [game.player, ...[...game.actors.values()].map(standIn)]) directory.add(entity);
  const census = { live: 0, handled: 0 };
  const unhandled = new Map<string, number>();
  for (const sender of directory.all) {
    for (const { target, input } of sender.actor.wires ?? []) {
      const receivers = directory.find(target, { sender, activator: game.player });
      if (receivers.length === 0) continue;
      const key = `${receivers[0].classname}.${input.toLowerCase()}`;
      census.live++;
      if (receivers.some((receiver) => receiver.handlerOf(input))) census.handled++;
      else unhandled.set(key, (unhandled.get(key) ?? 0) + 1);
    }
  }
  return { ...census, unhandled: [...unhandled].sort((a, b) => b[1] - a[1]) };
}
