// What is held down, on the keyboard, a gamepad or the screen.

export type Action = 'jump' | 'duck' | 'use' | 'attack';

const KEYS_OF_ACTION: Record<Action, string[]> = {
  jump: ['Space', 'Pad0', 'jump'],
  duck: ['KeyC', 'Pad1', 'duck'],
  use: ['KeyE', 'Pad2', 'use'],
  attack: ['KeyX', 'Pad7', 'attack'],
};
const DEAD_ZONE = 0.15;

/** Keys go by their codes, a gamepad's buttons as "Pad0" and so on, and those on the screen by their actions. */
export class Buttons {
  /** Of a standard gamepad: the left stick's right and down, and then the right stick's. */
  sticks = [0, 0, 0, 0];
  private readonly held = new Set<string>();
  /** A tap may be over before the next tick, and must count all the same. */
  private readonly tapped = new Set<string>();

  get isAnyHeld(): boolean {
    return this.held.size > 0 || this.sticks.some((tilt) => tilt !== 0);
  }

  set(key: string, isHeld: boolean): void {
    if (isHeld && !this.held.has(key)) this.tapped.add(key);
    if (isHeld) this.held.add(key);
    else this.held.delete(key);
  }

  tap(key: string): void {
    this.tapped.add(key);
  }

  releaseAll(): void {
    this.held.clear();
  }

  isHeld(...keys: string[]): boolean {
    return keys.some((key) => this.held.has(key));
  }

  axis(plus: string, minus: string): number {
    return Number(this.held.has(plus)) - Number(this.held.has(minus));
  }

  /** It forgets the taps. */
  takeActions(): Record<Action, boolean> {
    const isOn = (action: Action): boolean => KEYS_OF_ACTION[action].some((key) => this.held.has(key) || this.tapped.has(key));
    const actions = { jump: isOn('jump'), duck: isOn('duck'), use: isOn('use'), attack: isOn('attack') };
    this.tapped.clear();
    return actions;
  }

  readGamepad(): void {
    let pad: Gamepad | null | undefined;
    try {
      pad = navigator.getGamepads().find((each) => each?.mapping === 'standard');
    } catch {
      // A frame within another site may not ask.
    }
    this.sticks = this.sticks.map((_, i) => (Math.abs(pad?.axes[i] ?? 0) < DEAD_ZONE ? 0 : (pad?.axes[i] ?? 0)));
    for (const index of [0, 1, 2, 7]) this.set(`Pad${index}`, pad?.buttons[index]?.pressed ?? false);
  }
}
