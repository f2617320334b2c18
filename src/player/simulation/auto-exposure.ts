// The game adapts to a view by a histogram of its brightness. The constants are those of
// viewpostprocess.cpp in the Source SDK.
import type { AutoExposureRange } from '../format/document.ts';
import { clamp } from './geometry.ts';

const BINS = 16;
const BRIGHT_SHARE = 0.02;
const BRIGHT_TARGET = 0.6;
const LEAST_MEDIAN = 0.03;
const AVERAGED_TARGETS = 10;

const edgeOf = (bin: number): number => (bin / BINS) ** 1.5;

/** The luminance that `share` of the pixels exceed. */
function levelExceededBy(counts: number[], share: number): number {
  let remaining = share * counts.reduce((sum, count) => sum + count);
  for (let bin = BINS - 1; bin >= 0; bin--) {
    if (counts[bin] > 0 && counts[bin] >= remaining) {
      return edgeOf(bin + 1) - ((edgeOf(bin + 1) - edgeOf(bin)) * remaining) / counts[bin];
    }
    remaining -= counts[bin];
  }
  return 0;
}

export class AutoExposure {
  value: number;
  private targets: number[] = [];

  constructor(readonly range: AutoExposureRange) {
    this.value = this.withinRange(1);
  }

  /** `luminances` are linear, from 0 to 1, of a frame that was drawn at the exposure `drawnAt`. */
  measure(luminances: Iterable<number>, drawnAt: number): void {
    const counts = new Array<number>(BINS).fill(0);
    for (const luminance of luminances) {
      counts[Math.min(Math.floor(luminance ** (1 / 1.5) * BINS), BINS - 1)]++;
    }
    const change = Math.max(
      BRIGHT_TARGET / levelExceededBy(counts, BRIGHT_SHARE),
      LEAST_MEDIAN / levelExceededBy(counts, 0.5),
    );
    this.targets = [...this.targets, this.withinRange(drawnAt * change)].slice(-AVERAGED_TARGETS);
  }

  advance(seconds: number): void {
    if (this.targets.length === 0) return;
    const target = this.targets.reduce((sum, each) => sum + each) / this.targets.length;
    // The eye closes faster than it opens.
    const haste = 1 + 2 * clamp((this.value - target) / 1.5, 0, 1);
    // The game moves at most 1/64 of the way in a frame, of which it draws about 60 a second.
    const share = Math.min(2 * this.range.rate, 60 / 64) * haste * seconds;
    this.value += (target - this.value) * Math.min(share, 1);
  }

  /** Goes straight to the last target. */
  jump(): void {
    this.targets = this.targets.slice(-1);
    this.value = this.targets[0] ?? this.value;
  }

  private withinRange(exposure: number): number {
    return clamp(exposure, this.range.min, this.range.max);
  }
}
