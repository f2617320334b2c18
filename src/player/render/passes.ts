/** A frame is drawn in these passes, in this order. Each is one of three.js's layers. */
export const Pass = {
  sky: 1,
  skybox: 2,
  /** What is opaque, and what lies on it. */
  solid: 3,
  /** What needs the finished frame behind it: water, glass, glows and all that is translucent. */
  late: 4,
} as const;

/** The order within a pass, where it matters. What has the same is sorted by distance. */
export const Order = {
  skyFaces: -1,
  solid: 0,
  secondLayer: 1,
  decal: 2,
  water: 3,
  translucent: 4,
  particles: 5,
  glow: 6,
} as const;
