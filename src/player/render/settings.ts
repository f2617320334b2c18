/** What the visitor can switch, with the labels of the panel. */
export const LAYERS = {
  props: 'Props',
  details: 'Grass and ropes',
  sky: 'Sky',
  hidden: 'Triggers and hidden things',
} as const;

export const EFFECTS = {
  animation: 'Motion',
  bumps: 'Bump maps',
  detail: 'Detail textures',
  reflections: 'Reflections',
  refraction: 'Clear water and glass',
  fog: 'Fog',
  sprites: 'Sprites and beams',
  particles: 'Particles',
  shakes: 'Screen shakes',
  autoExposure: 'Auto exposure',
  bloom: 'Bloom',
  colorCorrection: 'Colour correction',
  culling: 'Hide what the game hides',
} as const;

/** The last is in the panel of the logic. */
export type Switch = keyof typeof LAYERS | keyof typeof EFFECTS | 'volumes';

/** By the role of a top-level group. */
export const SWITCH_OF_ROLE: Record<string, Switch | undefined> = { props: 'props', details: 'details', sky: 'sky', skybox_3d: 'sky' };

export const QUALITIES = {
  high: { label: 'High', maxPixelRatio: 2, samples: 4, mirrors: true },
  medium: { label: 'Medium', maxPixelRatio: 1.25, samples: 2, mirrors: false },
  low: { label: 'Low', maxPixelRatio: 0.75, samples: 0, mirrors: false },
} as const;

export type Quality = keyof typeof QUALITIES;

export class Settings {
  quality: Quality = 'high';
  private readonly switchedOff = new Set<Switch>(['hidden', 'volumes']);

  isOn(name: Switch): boolean {
    return !this.switchedOff.has(name);
  }

  set(name: Switch, isOn: boolean): void {
    if (isOn) this.switchedOff.delete(name);
    else this.switchedOff.add(name);
  }
}
