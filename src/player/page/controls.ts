// Flying by keyboard, mouse and touch. Around a model, the same inputs circle it.
import * as THREE from 'three';
import type { Player } from '../player.ts';

const MAP_UNITS_PER_SECOND = 420;
const HASTE = 3.5;
const RADIANS_PER_PIXEL = 0.004;
const RADIANS_PER_SECOND = 2;
/** A finger this many pixels from where it came down flies at full speed. */
const STICK_RADIUS = 56;
/** A pointer that moves less than this has clicked. */
const CLICK_SLACK = 5;

interface Drag {
  start: THREE.Vector2;
  last: THREE.Vector2;
  /** Whether it is a finger on the left half, which moves. Any other looks around. */
  isStick: boolean;
  hasMoved: boolean;
}

export interface ControlEvents {
  /** At a point of the canvas, from -1 to 1 rightwards and upwards. */
  click: (point: THREE.Vector2) => void;
  /** The stick's centre and its knob in pixels, or nothing when it is let go. */
  stick: (places?: [THREE.Vector2, THREE.Vector2]) => void;
}

export class Controls {
  private readonly keys = new Set<string>();
  private readonly drags = new Map<number, Drag>();

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly player: Player,
    private readonly events: ControlEvents,
  ) {
    addEventListener('keydown', (event) => this.press(event));
    addEventListener('keyup', (event) => this.keys.delete(event.code));
    addEventListener('blur', () => this.keys.clear());
    canvas.addEventListener('pointerdown', (event) => this.startDrag(event));
    canvas.addEventListener('pointermove', (event) => this.drag(event));
    canvas.addEventListener('pointerup', (event) => this.endDrag(event));
    canvas.addEventListener('pointercancel', (event) => this.endDrag(event));
    canvas.addEventListener('wheel', (event) => this.fly(new THREE.Vector3(0, 0, Math.sign(event.deltaY)), 0.15), { passive: true });
  }

  get isBusy(): boolean {
    return this.keys.size > 0 || this.drags.size > 0;
  }

  step(seconds: number): void {
    const axis = (plus: string, minus: string): number => Number(this.keys.has(plus)) - Number(this.keys.has(minus));
    const wish = new THREE.Vector3(axis('KeyD', 'KeyA'), axis('KeyE', 'KeyQ'), axis('KeyS', 'KeyW'));
    for (const drag of this.drags.values()) {
      if (!drag.isStick) continue;
      const push = drag.last.clone().sub(drag.start).divideScalar(STICK_RADIUS).clampLength(0, 1);
      wish.add(new THREE.Vector3(push.x, 0, push.y));
    }
    if (this.keys.has('ShiftLeft') || this.keys.has('ShiftRight')) wish.multiplyScalar(HASTE);
    if (wish.lengthSq() > 0) this.fly(wish, seconds);
    const [right, down] = [axis('ArrowRight', 'ArrowLeft'), axis('ArrowDown', 'ArrowUp')];
    if (right || down) this.turn(right * RADIANS_PER_SECOND * seconds, down * RADIANS_PER_SECOND * seconds);
  }

  private press(event: KeyboardEvent): void {
    // The panel's own controls need their keys, and the browser its shortcuts.
    const isOurs = event.target === this.canvas || event.target === document.body;
    if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.code === 'Enter') this.events.click(new THREE.Vector2());
    if (/^(Key[WASDQE]|Arrow|Shift)/.test(event.code)) this.keys.add(event.code);
  }

  /** `wish` is rightwards, upwards and backwards. */
  private fly(wish: THREE.Vector3, seconds: number): void {
    const { camera, orbitCentre, world } = this.player;
    if (orbitCentre) {
      camera.position.sub(orbitCentre).multiplyScalar(Math.exp(wish.z * seconds)).add(orbitCentre);
      this.turn(-wish.x * RADIANS_PER_SECOND * seconds, wish.y * RADIANS_PER_SECOND * seconds);
      return;
    }
    const distance = MAP_UNITS_PER_SECOND * (world?.file.unit ?? 1) * seconds;
    camera.translateX(wish.x * distance).translateZ(wish.z * distance);
    camera.position.y += wish.y * distance;
  }

  private turn(right: number, down: number): void {
    const STEEPEST = Math.PI / 2 - 0.001;
    const { camera, orbitCentre } = this.player;
    const { x: pitch, y: yaw } = camera.rotation;
    camera.rotation.set(THREE.MathUtils.clamp(pitch - down, -STEEPEST, STEEPEST), yaw - right, 0);
    if (!orbitCentre) return;
    const distance = camera.position.distanceTo(orbitCentre);
    camera.position.copy(orbitCentre);
    camera.translateZ(distance);
  }

  private startDrag({ pointerId, pointerType, clientX, clientY }: PointerEvent): void {
    const start = new THREE.Vector2(clientX, clientY);
    const isStick = pointerType === 'touch' && clientX < innerWidth / 2 && !this.player.orbitCentre;
    this.drags.set(pointerId, { start, last: start.clone(), isStick, hasMoved: false });
    this.canvas.setPointerCapture(pointerId);
    this.canvas.focus();
  }

  private drag({ pointerId, clientX, clientY }: PointerEvent): void {
    const drag = this.drags.get(pointerId);
    if (!drag) return;
    const now = new THREE.Vector2(clientX, clientY);
    const other = [...this.drags.values()].find((each) => each !== drag);
    drag.hasMoved ||= now.distanceTo(drag.start) > CLICK_SLACK;
    if (drag.isStick) {
      this.events.stick([drag.start, now.clone().sub(drag.start).clampLength(0, STICK_RADIUS).add(drag.start)]);
    } else if (other && this.player.orbitCentre) {
      const pinch = Math.log(Math.max(other.last.distanceTo(drag.last), 1) / Math.max(other.last.distanceTo(now), 1));
      this.fly(new THREE.Vector3(0, 0, pinch), 1);
    } else if (drag.hasMoved) {
      this.turn((now.x - drag.last.x) * RADIANS_PER_PIXEL, (now.y - drag.last.y) * RADIANS_PER_PIXEL);
    }
    drag.last = now;
  }

  private endDrag({ pointerId, clientX, clientY, type }: PointerEvent): void {
    const drag = this.drags.get(pointerId);
    this.drags.delete(pointerId);
    if (drag?.isStick) this.events.stick();
    if (!drag || drag.hasMoved || type !== 'pointerup') return;
    this.events.click(new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight));
  }
}
