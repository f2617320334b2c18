varying vec3 vPoint;
varying vec3 vNormal;
// As the map has them, before any material's transform.
varying vec2 vUv;
varying vec2 vLightmapUv;
// The light that the vertex shader found, and the vertex's alpha.
varying vec4 vLight;
varying vec4 vShaderInput;
// -1 where the light is not a probe's.
flat varying int vProbe;
// The corner and the size of the cubemap's first face. All zero without one.
flat varying vec4 vCubemap;
