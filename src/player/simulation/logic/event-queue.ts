import type { Entity } from './entity.ts';

/** A loop of events with no delay goes on in the next tick, once this many have been delivered. */
export const MOST_EVENTS_IN_TICK = 500;
/** Events beyond this many that wait are dropped. */
const MOST_WAITING_EVENTS = 10_000;

/** What an input comes with. */
export interface Signal {
  value: string;
  activator?: Entity;
  sender?: Entity;
}

export interface GameEvent extends Signal {
  time: number;
  output: string;
  target: string;
  input: string;
}

/** Ordered by time, and first in, first out among equals. */
export class EventQueue {
  dropped = 0;
  /** The next to fire is the last. */
  private events: GameEvent[] = [];

  add(event: GameEvent): void {
    if (this.events.length >= MOST_WAITING_EVENTS) {
      this.dropped++;
      return;
    }
    let [low, high] = [0, this.events.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.events[middle].time > event.time) low = middle + 1;
      else high = middle;
    }
    this.events.splice(low, 0, event);
  }

  takeDue(now: number): GameEvent | undefined {
    // A delay such as 0.3 is a whole number of ticks, but not as a float.
    const ROUNDING = 1e-6;
    return (this.events.at(-1)?.time ?? Infinity) <= now + ROUNDING ? this.events.pop() : undefined;
  }

  cancelFrom(sender: Entity): void {
    this.events = this.events.filter((event) => event.sender !== sender);
  }
}
