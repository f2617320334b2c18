// The page around the player: loading, messages, the panel, and files that are dropped on it.
import type * as THREE from 'three';
import { checkHeader } from '../format/checks.ts';
import { Player } from '../player.ts';
import type { Cue } from '../simulation/logic/cues.ts';
import { Controls } from './controls.ts';
import { hideCover, pageState, showCover } from './cover.ts';
import { byId, element } from './dom.ts';
import { download } from './download.ts';
import { readEmbeddedFile } from './embedded-file.ts';
import { Hud } from './hud.ts';
import { LogicPanel } from './logic-panel.ts';
import { fillPanel } from './panel.ts';
import { identify, type Fact } from './picking.ts';
import { Site } from './site.ts';
import { followLink, linkOf } from './view-link.ts';

const OUT_OF_MEMORY =
  'The graphics chip has run out of memory or stopped. Reload the page, or convert the map with a smaller --texture-budget.';
/** A longer frame advances the map by only this many seconds. */
const LONGEST_STEP = 0.1;
/** Browsers limit how often the address may change. In milliseconds. */
const LINK_INTERVAL = 500;

/** The two share one corner of the screen. */
const PANELS = ['panel', 'logic'] as const;

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The visitor gets a plain reason, and the console the error with its stack. */
function reportDamage(error: unknown): string {
  console.error(error);
  return `it seems to be damaged (${messageOf(error)})`;
}

function showStick(places?: THREE.Vector2[]): void {
  for (const [i, id] of ['stick', 'knob'].entries()) {
    byId(id).hidden = !places;
    if (places) byId(id).style.translate = `${places[i].x}px ${places[i].y}px`;
  }
}

export class Page {
  readonly player: Player;
  private readonly canvas = byId<HTMLCanvasElement>('view');
  private readonly controls: Controls;
  private readonly hud = new Hud();
  private readonly logicPanel: LogicPanel;
  private readonly site: Site;
  private isMuted = false;
  private lastFrame = 0;
  private lastLinked = 0;
  private link = '';
  private isStopped = false;

  /** Throws if the browser cannot draw. */
  constructor() {
    this.player = new Player(this.canvas);
    if (matchMedia('(pointer: coarse)').matches) this.player.settings.quality = 'medium';
    this.controls = new Controls(this.canvas, this.player, { click: (point) => this.inspect(point), stick: showStick });
    this.logicPanel = new LogicPanel(this.player.settings);
    this.site = new Site(this.player);
    this.resize();
    this.listen();
    this.listenToPlayButtons();
  }

  /** Shows the file that the page holds, or else the one that lies beside it in a site or in tools/viewer. */
  async openOwnFile(): Promise<void> {
    const name = document.title;
    const { file, imagePrefix } = document.body.dataset;
    await this.open(name, imagePrefix, async () => {
      const report = (share: number): void => showCover('loading', 'Loading', share);
      const bytes = await (file ? download(file, report) : readEmbeddedFile(report));
      if (!bytes) throw new Error('the page holds no map');
      return bytes;
    });
    this.whileShown(() => {
      followLink(this.player, location.hash);
      this.site.arrive();
      this.link = linkOf(this.player);
      this.showMode();
    });
  }

  run(): void {
    requestAnimationFrame((now) => {
      if (this.isStopped) return;
      this.run();
      const seconds = Math.min((now - this.lastFrame) / 1000, LONGEST_STEP);
      this.lastFrame = now;
      this.whileShown(() => {
        this.advance(seconds);
        this.player.draw();
      });
      if (pageState() === 'ready' && !this.controls.isBusy && now - this.lastLinked > LINK_INTERVAL) this.updateLink(now);
    });
  }

  /** All that a frame does but draw. */
  advance(seconds: number): void {
    this.controls.step(seconds);
    this.player.advance(seconds, () => this.controls.takeWish());
    this.hud.update(this.player.session?.time ?? 0);
    this.logicPanel.update();
    this.site.update();
    this.showMode();
  }

  /** Ends the drawing of frames, for good. */
  stop(): void {
    this.isStopped = true;
  }

  /** Does nothing unless a map is shown. The first error ends the map, as it would come again in each frame. */
  private whileShown(work: () => void): void {
    if (pageState() !== 'ready') return;
    try {
      work();
    } catch (error) {
      this.fail(`Cannot show ${document.title}: ${reportDamage(error)}.`);
    }
  }

  /** If the file fails before it has replaced a running map, that map goes on. */
  private async open(name: string, imagePrefix: string | undefined, read: () => Promise<ArrayBuffer>): Promise<void> {
    const { player } = this;
    const running = pageState() === 'ready' ? player.world : undefined;
    byId('cover-title').textContent = name;
    showCover('loading', 'Loading');
    let problem: string | undefined;
    try {
      await this.load(name, imagePrefix, await read());
    } catch (error) {
      problem = `Cannot show ${name}: ${messageOf(error)}.`;
    }
    if (player.renderer.isOutOfMemory()) return this.fail(OUT_OF_MEMORY);
    if (problem && (!running || running !== player.world)) return this.fail(problem);
    byId('cover-title').textContent = document.title;
    hideCover();
    this.showFacts(problem ? [['Error', problem]] : []);
    this.canvas.focus();
  }

  /** Takes a file as far as its first frame. */
  private async load(name: string, imagePrefix: string | undefined, bytes: ArrayBuffer): Promise<void> {
    checkHeader(new Uint8Array(bytes));
    showCover('loading', 'Preparing');
    try {
      const world = await this.player.show(bytes, imagePrefix);
      document.title = byId('title').textContent = name;
      await this.startGame();
      fillPanel(this.player, world, () => this.resize());
      this.advance(0);
      this.player.draw();
      this.player.checkView();
    } catch (error) {
      throw new Error(reportDamage(error), { cause: error });
    }
  }

  /** With "?still" in the address, the map is only shown, as for a screenshot. */
  private async startGame(): Promise<void> {
    const { player, hud, logicPanel } = this;
    hud.clear();
    if (!new URLSearchParams(location.search).has('still')) {
      const cue = (each: Cue): void => [hud, logicPanel, this.site].forEach((listener) => listener.take(each));
      await player.startGame({ cue, caption: (text) => hud.showCaption(text) });
    }
    player.session?.walkFromStart();
    logicPanel.show(player.session?.game);
    for (const id of ['mode-button', 'logic-button']) byId(id).hidden = !player.session;
    byId('mute-button').hidden = !player.session?.soundtrack;
    this.togglePanel('logic', false);
    this.setMuted(this.isMuted);
  }

  private showMode(): void {
    const { session, world } = this.player;
    const mode = session?.isWalking ? 'walk' : world?.file.isModel ? 'model' : 'fly';
    byId('aim').classList.toggle('usable', mode === 'walk' && session?.game.player.findUsable() !== undefined);
    if (document.body.dataset.mode === mode) return;
    document.body.dataset.mode = mode;
    byId('mode-button').textContent = mode === 'walk' ? 'Fly' : 'Walk';
    if (mode === 'walk') return;
    // A fade or a text would hide what the visitor flies off to see.
    this.hud.clear();
    if (document.pointerLockElement) document.exitPointerLock();
  }

  private toggleWalking(): void {
    this.player.session?.setWalking(!this.player.session.isWalking);
    this.canvas.focus();
  }

  private setMuted(isMuted: boolean): void {
    this.isMuted = isMuted;
    byId('mute-button').textContent = isMuted ? 'Unmute' : 'Mute';
    const output = this.player.session?.soundtrack?.mixer.output;
    if (output) output.gain.value = Number(!isMuted);
  }

  private fail(text: string): void {
    this.player.endGame();
    this.showFacts([]);
    if (document.pointerLockElement) document.exitPointerLock();
    showCover('error', text);
  }

  private resize(): void {
    this.player.renderer.setSize(innerWidth, innerHeight);
  }

  private updateLink(now: number): void {
    this.lastLinked = now;
    if (this.link === linkOf(this.player)) return;
    this.link = linkOf(this.player);
    history.replaceState(null, '', this.link);
  }

  private inspect(point: THREE.Vector2): void {
    const { world, camera } = this.player;
    camera.updateMatrixWorld();
    if (world) this.showFacts(identify(world, camera, point));
  }

  private showFacts(facts: Fact[]): void {
    byId('facts').hidden = facts.length === 0;
    byId('facts').replaceChildren(...facts.flatMap(([label, value]) => [element('dt', {}, label), element('dd', {}, value)]));
  }

  private openChosen(file: File | undefined): void {
    if (!file || pageState() === 'loading') return;
    byId('small-map').hidden = true;
    void this.open(file.name, undefined, () => file.arrayBuffer());
  }

  private async copyLink(): Promise<void> {
    this.updateLink(performance.now());
    const address = new URL(linkOf(this.player), location.href).href;
    const isCopied = await navigator.clipboard?.writeText(address).then(() => true, () => false);
    this.showFacts([[isCopied ? 'Copied' : 'Link', address]]);
  }

  private togglePanel(id: (typeof PANELS)[number], isOpen = byId(id).hidden === true): void {
    for (const each of PANELS) {
      byId(each).hidden = each !== id || !isOpen;
      byId(`${each}-button`).ariaExpanded = String(!byId(each).hidden);
    }
    if (isOpen && document.pointerLockElement) document.exitPointerLock();
    if (isOpen) byId(id).querySelector<HTMLElement>('select, input')?.focus();
    else this.canvas.focus();
  }

  private pressKey({ code, target, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent): void {
    if (ctrlKey || metaKey || altKey || repeat) return;
    if (code === 'Escape') {
      this.showFacts([]);
      this.togglePanel('panel', false);
    }
    if (target !== this.canvas) return;
    if (code === 'KeyM') this.togglePanel('panel');
    if (code === 'KeyL' && this.player.session) this.togglePanel('logic');
    if (code === 'KeyF') this.toggleWalking();
    if (code === 'KeyN') this.setMuted(!this.isMuted);
    if (code !== 'KeyR') return;
    this.player.goToStart();
    this.hud.clear();
  }

  private listenToPlayButtons(): void {
    // Browsers keep a page silent until the visitor has done something on it.
    const wakeSound = (): void => void this.player.session?.soundtrack?.mixer.context.resume();
    for (const type of ['keydown', 'pointerup', 'gamepadconnected']) addEventListener(type, wakeSound);
    byId('mode-button').onclick = () => this.toggleWalking();
    byId('mute-button').onclick = () => {
      this.setMuted(!this.isMuted);
      this.canvas.focus();
    };
    for (const button of byId('actions').querySelectorAll('button')) {
      button.onpointerdown = () => this.controls.buttons.set(button.value, true);
      button.onpointerup = button.onpointerleave = button.onpointercancel = () => this.controls.buttons.set(button.value, false);
    }
  }

  private listen(): void {
    addEventListener('resize', () => this.resize());
    addEventListener('hashchange', () => followLink(this.player, location.hash));
    addEventListener('keydown', (event) => this.pressKey(event));
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      event.preventDefault();
      this.openChosen(event.dataTransfer?.files[0]);
    });
    this.canvas.addEventListener('webglcontextlost', () => this.fail(OUT_OF_MEMORY));
    const chooser = byId<HTMLInputElement>('chooser');
    chooser.onchange = () => this.openChosen(chooser.files?.[0]);
    byId('open-button').onclick = () => chooser.click();
    byId('link-button').onclick = () => this.copyLink();
    for (const id of PANELS) byId(`${id}-button`).onclick = () => this.togglePanel(id);
  }
}
