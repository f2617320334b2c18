// What the running game tells the page to show or play. Lasting state is read from the entities.
import type { AutoExposureRange, Fog } from '../../format/document.ts';
import type { Vec } from '../geometry.ts';
import type { Entity } from './entity.ts';

export const TICK = 0.015;

/** In place of a sound's own, unless it comes from a script. */
export interface Loudness {
  volume: number;
  pitch: number;
  level: number;
}

export interface TextCue {
  text: string;
  /** From the left and the top, as shares of the screen. -1 is the centre. */
  place: number[];
  /** In sRGB. */
  color: Vec;
  seconds: number;
  /** A text replaces the one before it on its channel. */
  channel: number;
}

export interface FadeCue {
  color: Vec;
  alpha: number;
  seconds: number;
  /** The seconds at full strength, or -1 for good. */
  hold: number;
  /** Whether it starts at full strength, and clears. */
  clears: boolean;
}

export interface ShakeCue {
  amplitude: number;
  frequency: number;
  seconds: number;
}

export type Cue =
  /** An entity plays one sound at a time on each channel. Without a name, the channel falls silent. */
  | { kind: 'sound'; entity: Entity; channel: string; name?: string; loudness?: Loudness; source?: Entity }
  | { kind: 'loudness'; entity: Entity; channel: string; volume: number; pitch: number; seconds: number }
  | { kind: 'levelChange'; map: string; landmark: string }
  | { kind: 'step'; surface: string }
  | ({ kind: 'text' } & TextCue)
  | ({ kind: 'fade' } & FadeCue)
  | ({ kind: 'shake' } & ShakeCue)
  | { kind: 'style'; style: number; values: number[] }
  | { kind: 'fog'; fog?: Fog }
  | { kind: 'exposure'; change: Partial<AutoExposureRange> }
  | { kind: 'spawn' | 'remove' | 'look'; entity: Entity }
  | { kind: 'event'; sender?: Entity; output: string; receiver: string; input: string; value: string; outcome: 'handled' | 'unhandled' | 'no target' };
