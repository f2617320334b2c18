import type { Environment } from '../format/document.ts';

export const STYLE_COUNT = 256;
/** Styles from this one on belong to named lights. */
const FIRST_SWITCH = 32;
const STEPS_PER_SECOND = 10;

/** The brightness of each light style over time. */
export class LightStyles {
  readonly values = new Float32Array(STYLE_COUNT).fill(1);
  private readonly patterns: Map<number, number[]>;
  private readonly switchedOff = new Set<number>();

  constructor(stored: Environment['lightStyles']) {
    this.patterns = new Map(stored.map(({ style, values }) => [style, values]));
    for (const style of this.switches()) {
      if (this.patterns.get(style)?.some((value) => value > 0)) continue;
      this.patterns.set(style, [1]);
      this.switchedOff.add(style);
    }
  }

  switches(): number[] {
    return [...this.patterns.keys()].filter((style) => style >= FIRST_SWITCH);
  }

  isOn(style: number): boolean {
    return !this.switchedOff.has(style);
  }

  switch(style: number, isOn: boolean): void {
    if (isOn) this.switchedOff.delete(style);
    else this.switchedOff.add(style);
  }

  /** A value for each tenth of a second. All dark, it only switches the style off. */
  setPattern(style: number, values: number[]): void {
    if (style < 0 || style >= STYLE_COUNT) return;
    const shines = values.some((value) => value > 0);
    if (shines || !this.patterns.has(style)) this.patterns.set(style, shines ? values : [1]);
    this.switch(style, shines);
  }

  /**
   * Returns the styles that changed. Without a time, those that flicker have the brightness at
   * which they were baked.
   */
  update(time: number | undefined): number[] {
    const changed: number[] = [];
    for (const [style, pattern] of this.patterns) {
      const step = Math.floor((time ?? 0) * STEPS_PER_SECOND) % pattern.length;
      const whenOn = time === undefined && pattern.length > 1 ? 1 : pattern[step];
      const value = Math.fround(this.isOn(style) ? whenOn : 0);
      if (value !== this.values[style]) changed.push(style);
      this.values[style] = value;
    }
    return changed;
  }
}
