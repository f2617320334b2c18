// The panel's controls, for the file that is shown.
import type { Player } from '../player.ts';
import { EFFECTS, LAYERS, QUALITIES, type Quality, type Switch } from '../render/settings.ts';
import type { World } from '../render/world.ts';
import { byId, element } from './dom.ts';

const MODEL_SWITCHES: Switch[] = ['animation', 'bumps', 'detail', 'reflections'];

function checkbox(label: string, checked: boolean, onChange: (isOn: boolean) => void): HTMLElement {
  const input = element('input', { type: 'checkbox', checked, onchange: () => onChange(input.checked) });
  return element('label', { className: 'switch' }, element('span', {}, label), input);
}

function menu(label: string, choices: string[], chosen: number, onChange: (index: number) => void): HTMLElement {
  const select = element('select', { onchange: () => onChange(select.selectedIndex) }, ...choices.map((text) => element('option', {}, text)));
  select.selectedIndex = chosen;
  return element('label', { className: 'choice' }, element('span', {}, label), select);
}

function section(title: string, rows: HTMLElement[]): HTMLElement[] {
  return rows.length > 0 ? [element('fieldset', {}, element('legend', {}, title), ...rows)] : [];
}

function switchesOf(labels: Partial<Record<Switch, string>>, { settings }: Player, { file }: World): HTMLElement[] {
  return (Object.entries(labels) as [Switch, string][])
    .filter(([name]) => !file.isModel || MODEL_SWITCHES.includes(name))
    .map(([name, label]) => checkbox(label, settings.isOn(name), (isOn) => settings.set(name, isOn)));
}

function lightSwitchesOf({ styles, lightmap, nodes }: World): HTMLElement[] {
  const nameOf = (style: number): string | undefined =>
    nodes.find(({ node }) => node.extras?.keyValues?.some(({ key, value }) => key.toLowerCase() === 'style' && Number(value) === style))
      ?.node.extras?.targetname;
  return styles
    .switches()
    .filter((style) => lightmap?.usedStyles.has(style))
    .map((style) => checkbox(nameOf(style) ?? `Style ${style}`, styles.isOn(style), (isOn) => styles.switch(style, isOn)));
}

function viewMenusOf(player: Player, world: World, onQuality: () => void): HTMLElement[] {
  const menus: HTMLElement[] = [];
  const cameras = player.cameras().map(({ node }, index) => (index === 0 ? 'Start' : (node.name ?? '').replace(/^camera_/, '')));
  if (cameras.length > 1) menus.push(menu('Camera', cameras, 0, (index) => player.lookThrough(index)));
  const clips = world.file.isModel ? world.file.gltf.animations : [];
  if (clips.length > 0) {
    world.play(clips[0]);
    menus.push(menu('Sequence', ['None', ...clips.map(({ name }) => name)], 1, (index) => world.play(clips[index - 1])));
  }
  const skins = world.file.json.extensions?.KHR_materials_variants?.variants ?? [];
  if (skins.length > 1) menus.push(menu('Skin', skins.map(({ name }) => name), 0, (index) => world.showVariant(index)));
  const qualities = Object.keys(QUALITIES) as Quality[];
  const chooseQuality = (index: number): void => {
    player.settings.quality = qualities[index];
    onQuality();
  };
  const labels = qualities.map((quality) => QUALITIES[quality].label);
  return [...menus, menu('Quality', labels, qualities.indexOf(player.settings.quality), chooseQuality)];
}

export function fillPanel(player: Player, world: World, onQuality: () => void): void {
  byId('controls').replaceChildren(
    ...section('View', viewMenusOf(player, world, onQuality)),
    ...section('Layers', switchesOf(LAYERS, player, world)),
    ...section('Effects', switchesOf(EFFECTS, player, world)),
    ...section('Lights', lightSwitchesOf(world)),
  );
}
