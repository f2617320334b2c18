// Walking and flying by keyboard, mouse, touch and gamepad. Around a model, the same inputs circle it.
import * as THREE from 'three';
import type { Player } from '../player.ts';
import type { Wish } from '../simulation/walking/walker.ts';
import { Buttons } from './buttons.ts';

const MAP_UNITS_PER_SECOND = 420;
const HASTE = 3.5;
const RADIANS_PER_PIXEL = 0.004;
const RADIANS_PER_CAPTURED_PIXEL = 0.0022;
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
  readonly buttons = new Buttons();
  private readonly drags = new Map<number, Drag>();

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly player: Player,
    private readonly events: ControlEvents,
  ) {
    addEventListener('keydown', (event) => this.press(event));
    addEventListener('keyup', (event) => this.buttons.set(event.code, false));
    addEventListener('blur', () => this.buttons.releaseAll());
    canvas.addEventListener('pointerdown', (event) => this.startDrag(event));
    canvas.addEventListener('pointermove', (event) => this.drag(event));
    canvas.addEventListener('pointerup', (event) => this.endDrag(event));
    canvas.addEventListener('pointercancel', (event) => this.endDrag(event));
    canvas.addEventListener('wheel', (event) => this.fly(new THREE.Vector3(0, 0, Math.sign(event.deltaY)), 0.15), { passive: true });
  }

  get isBusy(): boolean {
    return this.buttons.isAnyHeld || this.drags.size > 0;
  }

  /** Turns the view, and moves it unless the visitor walks. */
  step(seconds: number): void {
    const { buttons } = this;
    buttons.readGamepad();
    const wish = this.wishedWay().multiplyScalar(this.isHasty ? HASTE : 1);
    if (wish.lengthSq() > 0) this.fly(wish, seconds);
    const [right, down] = [buttons.axis('ArrowRight', 'ArrowLeft') + buttons.sticks[2], buttons.axis('ArrowDown', 'ArrowUp') + buttons.sticks[3]];
    if (right || down) this.turn(right * RADIANS_PER_SECOND * seconds, down * RADIANS_PER_SECOND * seconds);
  }

  /** For one tick of walking. The key that hastens flight slows a walk, as in the games. */
  takeWish(): Wish {
    const { x, z } = this.wishedWay().setY(0).clampLength(0, 1).multiplyScalar(this.isHasty ? 0.5 : 1);
    return { forward: -z, right: x, ...this.buttons.takeActions() };
  }

  private get isWalking(): boolean {
    return this.player.session?.isWalking ?? false;
  }

  private get isHasty(): boolean {
    return this.buttons.isHeld('ShiftLeft', 'ShiftRight');
  }

  private get isCaptured(): boolean {
    return document.pointerLockElement === this.canvas;
  }

  /** Rightwards, upwards and backwards. */
  private wishedWay(): THREE.Vector3 {
    const { buttons } = this;
    const rise = buttons.axis('KeyE', 'KeyQ') + buttons.axis('Pad0', 'Pad1');
    const wish = new THREE.Vector3(buttons.axis('KeyD', 'KeyA') + buttons.sticks[0], rise, buttons.axis('KeyS', 'KeyW') + buttons.sticks[1]);
    for (const drag of this.drags.values()) {
      if (!drag.isStick) continue;
      const push = drag.last.clone().sub(drag.start).divideScalar(STICK_RADIUS).clampLength(0, 1);
      wish.add(new THREE.Vector3(push.x, 0, push.y));
    }
    return wish;
  }

  private press(event: KeyboardEvent): void {
    // The panel's own controls need their keys, and the browser its shortcuts.
    const isOurs = event.target === this.canvas || event.target === document.body;
    if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.code === 'Enter') this.events.click(new THREE.Vector2());
    if (/^(Key[WASDQECX]|Space|Arrow|Shift)/.test(event.code)) this.buttons.set(event.code, true);
  }

  /** `wish` is rightwards, upwards and backwards. */
  private fly(wish: THREE.Vector3, seconds: number): void {
    const { camera, orbitCentre, world } = this.player;
    if (this.isWalking) return;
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
    const { camera, orbitCentre, session } = this.player;
    if (session?.isWalking) return session.turn(right, down);
    const { x: pitch, y: yaw } = camera.rotation;
    camera.rotation.set(THREE.MathUtils.clamp(pitch - down, -STEEPEST, STEEPEST), yaw - right, 0);
    if (!orbitCentre) return;
    const distance = camera.position.distanceTo(orbitCentre);
    camera.position.copy(orbitCentre);
    camera.translateZ(distance);
  }

  private startDrag({ pointerId, pointerType, clientX, clientY }: PointerEvent): void {
    if (this.isCaptured) return this.buttons.tap('attack');
    const start = new THREE.Vector2(clientX, clientY);
    const isStick = pointerType === 'touch' && clientX < innerWidth / 2 && !this.player.orbitCentre;
    this.drags.set(pointerId, { start, last: start.clone(), isStick, hasMoved: false });
    this.canvas.setPointerCapture(pointerId);
    this.canvas.focus();
  }

  private drag({ pointerId, clientX, clientY, movementX, movementY }: PointerEvent): void {
    if (this.isCaptured) return this.turn(movementX * RADIANS_PER_CAPTURED_PIXEL, movementY * RADIANS_PER_CAPTURED_PIXEL);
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

  private endDrag({ pointerId, clientX, clientY, type, pointerType }: PointerEvent): void {
    const drag = this.drags.get(pointerId);
    this.drags.delete(pointerId);
    if (drag?.isStick) this.events.stick();
    if (!drag || drag.hasMoved || type !== 'pointerup') return;
    if (this.isWalking && pointerType === 'touch') return this.buttons.tap('attack');
    // Where the browser refuses, dragging still turns the view.
    if (this.isWalking) return void Promise.resolve(this.canvas.requestPointerLock()).catch(() => undefined);
    this.events.click(new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight));
  }
}
