// What the shaders of surfaces, water and glass share.
uniform bool showsBumps;
uniform bool showsReflections;
uniform float clipHeight;
uniform sampler2D cubemapAtlas;

uniform sampler2D bumpMap;
uniform mat3 bumpTransform;

// The three directions for which a bump-mapped face stores light, from common_fxc.h.
const mat3 BUMP_BASIS = mat3(0.8165, 0.0, 0.5774, -0.4082, 0.7071, 0.5774, -0.4082, -0.7071, 0.5774);

vec2 transformed(mat3 transform, vec2 uv) { return (transform * vec3(uv, 1.0)).xy; }

// What lies under the water is not in its mirror.
void clipForMirror() {
  #ifdef HAS_MIRRORS
    if (vPoint.y < clipHeight) discard;
  #endif
}

// The file has glTF's normal maps, whose green points the other way from Source's.
vec3 tangentNormalOf(vec3 texel) {
  #ifdef FEATURE_ssBump
    return normalize(BUMP_BASIS * texel + vec3(0.0, 0.0, 1e-4));
  #else
    return (2.0 * texel - 1.0) * vec3(1.0, -1.0, 1.0);
  #endif
}

// The directions in which u and v grow are found from their derivatives on the screen, as in
// Schüler, "Normal Mapping Without Precomputed Tangents", 2006.
vec3 worldNormalOf(vec3 tangentNormal) {
  vec3 normal = normalize(vNormal);
  vec3 acrossY = cross(dFdy(vPoint), normal);
  vec3 acrossX = cross(normal, dFdx(vPoint));
  float side = gl_FrontFacing ? 1.0 : -1.0;
  vec3 alongU = (acrossY * dFdx(vUv).x + acrossX * dFdy(vUv).x) * side;
  vec3 alongV = (acrossY * dFdx(vUv).y + acrossX * dFdy(vUv).y) * side;
  if (min(length(alongU), length(alongV)) < 1e-18) return normal;
  return normalize(mat3(normalize(alongU), normalize(alongV), normal) * tangentNormal);
}

// Each cubemap is two rows of three faces, addressed by directions in the map's own axes.
vec3 cubemapAt(vec3 direction) {
  if (vCubemap.z == 0.0 || !showsReflections) return vec3(0.0);
  vec3 d = vec3(direction.x, -direction.z, direction.y);
  vec3 size = abs(d);
  int face;
  vec2 at;
  if (size.x >= size.y && size.x >= size.z) {
    face = d.x > 0.0 ? 0 : 1;
    at = vec2(-d.z * sign(d.x), -d.y) / size.x;
  } else if (size.y >= size.z) {
    face = d.y > 0.0 ? 2 : 3;
    at = vec2(d.x, d.z * sign(d.y)) / size.y;
  } else {
    face = d.z > 0.0 ? 4 : 5;
    at = vec2(d.x * sign(d.z), -d.y) / size.z;
  }
  vec2 margin = 0.5 / (vec2(textureSize(cubemapAtlas, 0)) * vCubemap.zw);
  vec2 inFace = clamp(0.5 + 0.5 * at, margin, 1.0 - margin);
  vec2 uv = vCubemap.xy + (vec2(face % 3, face / 3) + inFace) * vCubemap.zw;
  return decodeLight(textureLod(cubemapAtlas, uv, 0.0).rgb);
}

float fresnelOf(vec3 normal, vec3 toEye) { return pow(1.0 - saturated(dot(normal, toEye)), 5.0); }

uniform vec3 envmaptint;
uniform vec3 envmapsaturation;
uniform float envmapcontrast;
uniform float fresnelreflection;

vec3 reflection(vec3 normal, vec3 toEye, vec3 mask) {
  vec3 color = cubemapAt(reflect(-toEye, normal)) * mask * envmaptint;
  color = mix(color, color * color, envmapcontrast);
  color = mix(vec3(greyOf(color)), color, envmapsaturation);
  return max(color, 0.0) * mix(fresnelOf(normal, toEye), 1.0, fresnelreflection);
}
