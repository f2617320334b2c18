// Entities that act on the player's view.
import { distance, perAxis, type Vec } from '../geometry.ts';
import type { FadeCue, ShakeCue, TextCue } from './cues.ts';
import { Entity, numberOf, vectorOf, type Inputs } from './entity.ts';

export class Text extends Entity<TextCue> {
  protected inputs(): Inputs {
    const show = (): void => this.game.cue({ kind: 'text', ...this.settings });
    const hide = (): void => this.game.cue({ kind: 'text', ...this.settings, seconds: 0 });
    const settext: Inputs[string] = ({ value }) => (this.settings.text = value);
    return { ...super.inputs(), display: show, showhudhint: show, showmessage: show, showhint: show, use: show, hidehudhint: hide, endhint: hide, settext };
  }

  protected setKey(key: string, value: string): void {
    if (key === 'message') this.settings.text = value;
    else super.setKey(key, value);
  }
}

export class Fade extends Entity<FadeCue> {
  protected inputs(): Inputs {
    const fade: Inputs[string] = ({ activator }) => {
      this.game.cue({ kind: 'fade', ...this.settings });
      this.fire('onbeginfade', activator);
    };
    const fadereverse = (): void => this.game.cue({ kind: 'fade', ...this.settings, clears: !this.settings.clears });
    return { ...super.inputs(), fade, use: fade, fadereverse };
  }
}

/** A radius of 0 reaches everywhere. */
export class Shake extends Entity<ShakeCue & { radius: number }> {
  protected inputs(): Inputs {
    const shake = (): void => {
      const { amplitude, frequency, seconds, radius } = this.settings;
      const share = radius > 0 ? 1 - distance(this.game.walker.centre, this.position) / radius : 1;
      if (share > 0) this.game.cue({ kind: 'shake', amplitude: amplitude * share, frequency, seconds });
    };
    return {
      ...super.inputs(),
      startshake: shake,
      use: shake,
      stopshake: () => this.game.cue({ kind: 'shake', amplitude: 0, frequency: 0, seconds: 0 }),
      amplitude: (signal) => (this.settings.amplitude = Math.min(numberOf(signal), 16)),
      frequency: (signal) => (this.settings.frequency = numberOf(signal)),
    };
  }
}

/** `seconds` is negative if it holds the view until it is disabled. */
export class Camera extends Entity<{ target: string; seconds: number; freezes: boolean }> {
  setActive(isOn: boolean): void {
    if (!isOn && this.isEnabled) this.fire('onendfollow', this);
    this.isEnabled = isOn;
    this.stopWaiting();
    if (isOn) this.game.camera = this;
    else if (this.game.camera === this) this.game.camera = undefined;
    if (isOn && this.settings.seconds >= 0) this.after(this.settings.seconds, () => this.setActive(false));
  }

  protected inputs(): Inputs {
    return { ...super.inputs(), ...this.switchInputs((isOn) => this.setActive(isOn)) };
  }
}

export class FogController extends Entity<{ color: Vec; start: number; end: number; maxDensity: number; isMaster: boolean }> {
  start(): void {
    if (!this.game.fogController || this.settings.isMaster) this.game.fogController = this;
  }

  show(): void {
    if (this.game.fogController !== this) return;
    const { color, start, end, maxDensity } = this.settings;
    const [red, green, blue] = color.map((encoded) => encoded ** 2.2);
    this.game.cue({ kind: 'fog', fog: this.isEnabled && end > start ? { color: [red, green, blue], start, end, maxDensity } : undefined });
  }

  protected inputs(): Inputs {
    const { settings } = this;
    const changes: Inputs = {
      turnon: () => (this.isEnabled = true),
      turnoff: () => (this.isEnabled = false),
      setstartdist: (signal) => (settings.start = numberOf(signal)),
      setenddist: (signal) => (settings.end = numberOf(signal)),
      setmaxdensity: (signal) => (settings.maxDensity = numberOf(signal)),
      setcolor: (signal) => (settings.color = perAxis((k) => Math.max(vectorOf(signal)[k], 0) / 255)),
    };
    const inputs = super.inputs();
    for (const [name, change] of Object.entries(changes)) {
      inputs[name] = (signal) => {
        change(signal);
        this.show();
      };
    }
    return inputs;
  }
}

export class ExposureController extends Entity {
  protected inputs(): Inputs {
    const set = (name: 'min' | 'max' | 'rate' | 'bloomScale', least: number): Inputs[string] => (signal) =>
      numberOf(signal) >= least && this.game.cue({ kind: 'exposure', change: { [name]: Math.min(numberOf(signal), 100) } });
    return {
      ...super.inputs(),
      setautoexposuremin: set('min', 0.01),
      setautoexposuremax: set('max', 0.01),
      settonemaprate: set('rate', 0),
      setbloomscale: set('bloomScale', 0),
      usedefaultautoexposure: () => this.game.cue({ kind: 'exposure', change: { min: 0.5, max: 2 } }),
      usedefaultbloomscale: () => this.game.cue({ kind: 'exposure', change: { bloomScale: 1 } }),
    };
  }
}
