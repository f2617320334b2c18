// Plays a map's sounds through Web Audio, each from where its entity is.
import type { Vector2 } from '../format/document.ts';
import type { Sound, Sounds } from '../format/gameplay.ts';
import type { MapFile } from '../format/map-file.ts';
import { dot, length, lerp, subtract, unit, ZERO, type Vec } from '../simulation/geometry.ts';

const MOST_VOICES = 96;
/** Gains follow the listener with this delay, so that they do not click. In seconds. */
const SMOOTHING = 0.03;
const QUIETEST = 0.01;

export const drawFrom = ([least, most]: Vector2): number => lerp(least, most, Math.random());

/** A level of 60 decibels is at full volume up to 36 units away. */
export function gainAt(level: number, distance: number): number {
  if (level === 0) return 1;
  const gain = Math.min((36 / distance) * 10 ** ((level - 60) / 20), 1);
  return gain < QUIETEST ? Math.max(2 * gain - QUIETEST, 0) : gain;
}

export interface Playing {
  volume: number;
  pitch: number;
  level: number;
  /** Without one, it is heard everywhere. */
  place?: () => Vec;
  /** Whether it loops even if its file does not say so. */
  loops?: boolean;
}

export class Voice {
  isOver = false;
  private readonly source: AudioBufferSourceNode;
  private readonly fader: GainNode;
  private readonly distanceGain: GainNode;
  private readonly panner: StereoPannerNode;

  constructor(
    output: AudioNode,
    readonly path: string,
    readonly playing: Playing,
  ) {
    const { context } = output;
    this.source = new AudioBufferSourceNode(context, { playbackRate: playing.pitch });
    this.fader = new GainNode(context, { gain: playing.volume });
    this.distanceGain = new GainNode(context, { gain: 0 });
    this.panner = new StereoPannerNode(context);
    this.source.connect(this.fader).connect(this.distanceGain).connect(this.panner).connect(output);
    this.source.onended = () => this.stop();
  }

  get loops(): boolean {
    return this.source.loop;
  }

  /** `loop` is in seconds. */
  start(buffer: AudioBuffer | undefined, loop: Vector2 | undefined): void {
    if (!buffer || this.isOver) return this.stop();
    Object.assign(this.source, { buffer, loop: Boolean(loop ?? this.playing.loops), loopStart: loop?.[0] ?? 0, loopEnd: loop?.[1] ?? 0 });
    this.source.start();
  }

  fadeTo(volume: number, seconds: number, pitch = this.playing.pitch): void {
    const { gain, context } = this.fader;
    const from = gain.value;
    gain.cancelScheduledValues(context.currentTime);
    if (seconds > 0) gain.setValueAtTime(from, context.currentTime).linearRampToValueAtTime(volume, context.currentTime + seconds);
    else gain.value = volume;
    this.source.playbackRate.value = pitch;
  }

  /** Returns the gain that the distance leaves. */
  hearFrom(ears: Vec, right: Vec, isAtOnce = false): number {
    const { place, level } = this.playing;
    const way = place && level > 0 ? subtract(place(), ears) : ZERO;
    const [gain, pan] = [gainAt(level, length(way)), 0.8 * dot(unit(way), right)];
    for (const [parameter, value] of [[this.distanceGain.gain, gain], [this.panner.pan, pan]] as const) {
      if (!Number.isFinite(value)) continue;
      if (isAtOnce) parameter.value = value;
      else if (Math.abs(value - parameter.value) > 1e-3) parameter.setTargetAtTime(value, this.source.context.currentTime, SMOOTHING);
    }
    return gain;
  }

  stop(): void {
    if (this.source.buffer && !this.isOver) this.source.stop();
    this.isOver = true;
    this.panner.disconnect();
  }
}

export class Mixer {
  readonly voices = new Set<Voice>();
  readonly context = new AudioContext();
  readonly output = new GainNode(this.context);
  ears = ZERO;
  private right = ZERO;
  private readonly buffers = new Map<number, Promise<AudioBuffer | undefined>>();

  constructor(
    private readonly file: MapFile,
    private readonly files: Sounds['files'],
  ) {
    // Many sounds at once would clip.
    this.output.connect(new DynamicsCompressorNode(this.context, { threshold: -6, knee: 6 })).connect(this.context.destination);
  }

  /** Nothing if it would not be heard. Until the visitor has touched the page, browsers keep it silent, and only loops wait. */
  play(sound: Sound, playing: Playing): Voice | undefined {
    const index = sound.files[Math.floor(Math.random() * sound.files.length)];
    const { path, loop } = this.files[index] ?? {};
    const lasts = loop !== undefined || playing.loops;
    if (!path || this.voices.size >= (lasts ? 2 : 1) * MOST_VOICES || (this.context.state !== 'running' && !lasts)) return undefined;
    const voice = new Voice(this.output, path, playing);
    if (voice.hearFrom(this.ears, this.right, true) === 0 && !lasts) return void voice.stop();
    this.voices.add(voice);
    void this.decoded(index).then((buffer) => voice.start(buffer, loop));
    return voice;
  }

  listen(ears: Vec, right: Vec): void {
    [this.ears, this.right] = [ears, right];
    for (const voice of this.voices) {
      if (voice.isOver) this.voices.delete(voice);
      else voice.hearFrom(ears, right);
    }
  }

  /** Nothing for a file that this browser cannot decode. */
  private decoded(index: number): Promise<AudioBuffer | undefined> {
    const decode = async (): Promise<AudioBuffer> => this.context.decodeAudioData((await this.file.bufferView(this.files[index].bufferView)).slice(0));
    const buffer = this.buffers.get(index) ?? decode().catch(() => undefined);
    this.buffers.set(index, buffer);
    return buffer;
  }
}
