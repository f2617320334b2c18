// The page: a canvas, a flying camera and a few switches. screenshot.mjs calls its exports.
import * as THREE from 'three';
import { PointerLockControls } from 'three/addons/controls/PointerLockControls.js';
import { disposeMap, loadMap, nodesWithRole } from './load-map.js';

const FIELD_OF_VIEW = 74; // degrees, top to bottom
const SECONDS_TO_CROSS_MAP = 12;

const canvas = document.querySelector('canvas');
const status = document.querySelector('#status');
const switches = document.querySelectorAll('[data-roles]');
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
const camera = new THREE.PerspectiveCamera();
const controls = new PointerLockControls(camera, canvas);
const keysDown = new Set();
let map = { scene: new THREE.Scene(), cameras: [] };
let speed = 0;

function draw() {
  renderer.render(map.scene, camera);
}

function resize() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}

function setLens({ fov, near, far }) {
  Object.assign(camera, { fov, near, far }).updateProjectionMatrix();
}

export function lookThrough(index) {
  const source = map.cameras[index];
  if (!source) throw new Error(`no camera ${index}: the file has ${map.cameras.length}`);
  source.getWorldPosition(camera.position);
  source.getWorldQuaternion(camera.quaternion);
  if (source.isPerspectiveCamera) setLens(source);
}

export function lookFrom(from, to) {
  camera.position.set(...from);
  camera.lookAt(...to);
}

/** The speed and the lens follow the map's size, as a file may be in metres or in Source units. */
function goToStart() {
  const bounds = new THREE.Box3().setFromObject(nodesWithRole(map.scene, 'world')[0] ?? map.scene);
  const centre = bounds.getCenter(new THREE.Vector3());
  const size = bounds.getSize(new THREE.Vector3()).length() || 1;
  speed = size / SECONDS_TO_CROSS_MAP;
  setLens({ fov: FIELD_OF_VIEW, near: size / 2000, far: size * 1000 });
  if (map.cameras.length > 0) lookThrough(0);
  else lookFrom(centre.clone().addScalar(size / 3), centre);
}

function applySwitches() {
  for (const box of switches) {
    for (const role of box.dataset.roles.split(' ')) {
      for (const node of nodesWithRole(map.scene, role)) node.visible = box.checked;
    }
  }
}

/** Shows a Blob or a Response, and returns the number of cameras in it. */
export async function show(file, options) {
  const bytes = await file.arrayBuffer();
  if (new TextDecoder().decode(bytes.slice(0, 4)) !== 'glTF') throw new Error('it is not a GLB');
  const loaded = await loadMap(bytes, options);
  disposeMap(map.scene);
  map = loaded;
  applySwitches();
  goToStart();
  return map.cameras.length;
}

/** The current view, as the data URL of a PNG. */
export function snapshot() {
  draw();
  return canvas.toDataURL('image/png');
}

async function open(file, name, options) {
  status.textContent = `Loading ${name}`;
  try {
    await show(file, options);
    status.textContent = name;
  } catch (error) {
    status.textContent = `Cannot show ${name}: ${error.message}`;
  }
  draw();
}

function fly(seconds) {
  const axis = (plus, minus) => keysDown.has(plus) - keysDown.has(minus);
  const step = speed * seconds * (keysDown.has('ShiftLeft') || keysDown.has('ShiftRight') ? 4 : 1);
  camera.translateX(axis('KeyD', 'KeyA') * step).translateZ(axis('KeyS', 'KeyW') * step);
  camera.position.y += axis('KeyE', 'KeyQ') * step;
}

let lastFrame = 0;
renderer.setClearColor(0x202428);
renderer.setAnimationLoop((now) => {
  fly(Math.min(now - lastFrame, 100) / 1000);
  lastFrame = now;
  if (controls.isLocked || keysDown.size > 0) draw();
});

addEventListener('resize', () => {
  resize();
  draw();
});
addEventListener('keydown', (event) => keysDown.add(event.code));
addEventListener('keyup', (event) => keysDown.delete(event.code));
addEventListener('blur', () => keysDown.clear());
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  const [file] = event.dataTransfer.files;
  if (file) open(file, file.name);
});
document.querySelector('#file').addEventListener('change', (event) => {
  const [file] = event.target.files;
  if (file) open(file, file.name);
});
canvas.addEventListener('click', () => controls.lock());
for (const box of switches) {
  box.addEventListener('change', () => {
    applySwitches();
    draw();
  });
}

resize();
// `serve FILE` prints an address that ends in ?map=NAME.
const served = new URLSearchParams(location.search).get('map');
if (served) open(await fetch('map.glb'), served, { path: 'image?uri=' });
