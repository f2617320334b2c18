// Answers the game's cues with sounds: those of entities, footsteps and the soundscape.
import type { Sound, Sounds, SoundscapeLayer } from '../format/gameplay.ts';
import type { MapFile } from '../format/map-file.ts';
import { addScaled, centreOf, distance, forwardOf, type Vec } from '../simulation/geometry.ts';
import type { Cue } from '../simulation/logic/cues.ts';
import type { Entity } from '../simulation/logic/entity.ts';
import type { Game } from '../simulation/logic/game.ts';
import type { Soundscape } from '../simulation/logic/sounds.ts';
import { drawFrom, gainAt, Mixer, type Playing, type Voice } from './mixer.ts';

const SOUNDSCAPE_FADE = 3;
const EVERYWHERE = -1;
const AT_RANDOM = -2;
const RANDOM_DISTANCE = 36;

const playingOf = ({ volume, pitch, level }: Sound): Playing => ({ volume: drawFrom(volume), pitch: drawFrom(pitch), level });

interface RunningLayer {
  layer: SoundscapeLayer;
  place?: () => Vec;
  voice?: Voice;
  /** The game's time of its next play, unless it loops. */
  due: number;
}

export class Soundtrack {
  readonly mixer: Mixer;
  private readonly named: Map<string, Sound>;
  private readonly channels = new Map<Entity, Map<string, Voice | undefined>>();
  private soundscape?: Soundscape;
  private layers: RunningLayer[] = [];
  private steps = 0;

  constructor(
    file: MapFile,
    private readonly sounds: Sounds,
    private readonly showCaption: (text: string) => void,
  ) {
    this.mixer = new Mixer(file, sounds.files);
    this.named = new Map(sounds.sounds.map((sound) => [sound.name, sound]));
  }

  take(cue: Cue): void {
    if (cue.kind === 'sound') this.playOnChannel(cue);
    if (cue.kind === 'loudness') this.channels.get(cue.entity)?.get(cue.channel)?.fadeTo(cue.volume, cue.seconds, cue.pitch);
    if (cue.kind === 'step') this.step(cue.surface);
    if (cue.kind !== 'remove') return;
    // The sound of its breaking plays on.
    for (const voice of this.channels.get(cue.entity)?.values() ?? []) if (voice?.loops) voice.stop();
    this.channels.delete(cue.entity);
  }

  update(game: Game, ears: Vec, right: Vec): void {
    this.mixer.listen(ears, right);
    if (game.soundscape && game.soundscape !== this.soundscape) this.changeSoundscape(game.soundscape, game);
    for (const running of this.layers) {
      const { layer, place } = running;
      if (!layer.interval || game.time < running.due) continue;
      running.due = game.time + Math.max(drawFrom(layer.interval), 0.1);
      const nearby = addScaled(ears, forwardOf([0, 360 * Math.random(), 0]), RANDOM_DISTANCE);
      running.voice?.stop();
      running.voice = this.mixer.play(layer, { ...playingOf(layer), place: layer.position === AT_RANDOM ? () => nearby : place });
    }
  }

  private playOnChannel({ entity, channel, name, loudness, source = entity }: Extract<Cue, { kind: 'sound' }>): void {
    const channels = this.channels.get(entity) ?? new Map<string, Voice | undefined>();
    this.channels.set(entity, channels);
    channels.get(channel)?.stop();
    const sound = this.named.get(name ?? '');
    if (!sound) return;
    const place = (): Vec => (source.body ? centreOf(source.body.box) : source.position);
    const playing = { ...playingOf(sound), ...(sound.fromScript ? {} : loudness), place };
    channels.set(channel, this.mixer.play(sound, playing));
    if (sound.caption && gainAt(playing.level, distance(place(), this.mixer.ears)) > 0) this.showCaption(sound.caption);
  }

  private step(surface: string): void {
    const { footsteps } = this.sounds;
    const pair = footsteps.find((each) => each.surface === surface) ?? footsteps.find((each) => each.surface === 'default');
    const sound = this.named.get(pair?.sounds[this.steps++ % 2] ?? '');
    // The game plays a running player's steps at half of their volume.
    if (sound) this.mixer.play(sound, { ...playingOf(sound), volume: drawFrom(sound.volume) / 2 });
  }

  private changeSoundscape(next: Soundscape, game: Game): void {
    const isSame = JSON.stringify([next.settings.soundscape, next.settings.positions]) === JSON.stringify([this.soundscape?.settings.soundscape, this.soundscape?.settings.positions]);
    this.soundscape = next;
    if (isSame) return;
    for (const { voice } of this.layers) {
      voice?.fadeTo(0, SOUNDSCAPE_FADE);
      setTimeout(() => voice?.stop(), 1000 * SOUNDSCAPE_FADE);
    }
    const layers = this.sounds.soundscapes.find(({ name }) => name === next.settings.soundscape)?.layers ?? [];
    this.layers = layers.flatMap((layer) => {
      const source = game.entities.first(next.settings.positions[layer.position] ?? '');
      if (!source && layer.position > EVERYWHERE) return [];
      const place = source && ((): Vec => source.position);
      if (layer.interval) return { layer, place, due: game.time + drawFrom(layer.interval) / 2 };
      const voice = this.mixer.play(layer, { ...playingOf(layer), volume: 0, place, loops: true });
      voice?.fadeTo(drawFrom(layer.volume), SOUNDSCAPE_FADE);
      return { layer, place, voice, due: Infinity };
    });
  }
}
