// What the map writes on the screen: texts, fades and captions.
import { clamp, type Vec } from '../simulation/geometry.ts';
import type { Cue, FadeCue, TextCue } from '../simulation/logic/cues.ts';
import { byId, element } from './dom.ts';

const MOST_CAPTIONS = 3;
/** A caption stays for this long, and for the time that it takes to read. */
const CAPTION_SECONDS = 4;
const LETTERS_READ_PER_SECOND = 30;

const cssColorOf = (color: Vec): string => `rgb(${color.map((share) => Math.round(255 * share)).join(' ')})`;

/** It goes by the game's time, so a game that stands still keeps its texts. */
export class Hud {
  private time = 0;
  private readonly expiries = new Map<HTMLElement, number>();
  private readonly channels = new Map<number, HTMLElement>();
  private fade?: FadeCue & { since: number };

  take(cue: Cue): void {
    if (cue.kind === 'text') this.showText(cue);
    if (cue.kind === 'fade') this.fade = { ...cue, since: this.time };
  }

  showCaption(text: string): void {
    const captions = byId('captions');
    const line = ([...captions.children].find((each) => each.textContent === text) as HTMLElement | undefined) ?? element('p', { className: 'glass' }, text);
    captions.append(line);
    this.expiries.set(line, this.time + CAPTION_SECONDS + text.length / LETTERS_READ_PER_SECOND);
    if (captions.children.length > MOST_CAPTIONS) captions.children[0].remove();
  }

  update(time: number): void {
    this.time = time;
    for (const [shown, expiry] of this.expiries) {
      if (time < expiry) continue;
      shown.remove();
      this.expiries.delete(shown);
    }
    byId('fade').style.opacity = String(this.opacityOfFade());
    if (this.fade) byId('fade').style.background = cssColorOf(this.fade.color);
  }

  /** Takes away all that is shown. */
  clear(): void {
    this.fade = undefined;
    this.update(Infinity);
    this.time = 0;
  }

  private opacityOfFade(): number {
    if (!this.fade) return 0;
    const { alpha, seconds, hold, clears, since } = this.fade;
    const [passed, length] = [this.time - since, Math.max(seconds, 1e-3)];
    if (clears) return alpha * clamp(1 - (passed - Math.max(hold, 0)) / length, 0, 1);
    return hold >= 0 && passed > seconds + hold ? 0 : alpha * Math.min(passed / length, 1);
  }

  private showText({ text, place, color, seconds, channel }: TextCue): void {
    const shown = this.channels.get(channel) ?? element('p', {});
    this.channels.set(channel, shown);
    shown.textContent = text.replaceAll('\\n', '\n');
    // -1 is the middle, and any other negative share counts from the far edge.
    const [x, y] = place.map((share) => (share === -1 ? { at: 50, shift: -50 } : share < 0 ? { at: 100 + 100 * share, shift: -100 } : { at: 100 * share, shift: 0 }));
    Object.assign(shown.style, { left: `${x.at}%`, top: `${y.at}%`, translate: `${x.shift}% ${y.shift}%`, color: cssColorOf(color) });
    byId('texts').append(shown);
    this.expiries.set(shown, this.time + seconds);
  }
}
