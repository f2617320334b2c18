// The light on a prop: an ambient cube and a few lights, as docs/web.md describes them.
uniform highp sampler2D lightTable;
uniform highp sampler2D probeTable;
// The lights of the 3D skybox are in its own, small space.
uniform mat4 toLightSpace;

const int CUBE_SIDES = 6;
const float NO_LIGHT = 65535.0;

struct Light {
  vec3 color;
  vec3 direction;
};

vec3 inLightSpace(vec3 direction) { return normalize(mat3(toLightSpace) * direction); }

vec3 ambientLight(int probe, vec3 facing) {
  vec3 light = vec3(0.0);
  for (int axis = 0; axis < 3; axis++) {
    int side = 2 * axis + (facing[axis] < 0.0 ? 1 : 0);
    light += entryOf(probeTable, probe * CUBE_SIDES + side).rgb * facing[axis] * facing[axis];
  }
  return light / storedExposure;
}

// Each of a probe's texels also has the number of one of its lights. A light has five texels.
Light directLight(int probe, int slot, vec3 point) {
  float number = entryOf(probeTable, probe * CUBE_SIDES + slot).a;
  if (number >= NO_LIGHT) return Light(vec3(0.0), vec3(0.0, 1.0, 0.0));
  int first = 5 * int(number);
  vec4 colorAndIsSun = entryOf(lightTable, first);
  vec4 directionAndRange = entryOf(lightTable, first + 1);
  vec3 color = colorAndIsSun.rgb / storedExposure;
  if (colorAndIsSun.a > 0.0) return Light(color, -directionAndRange.xyz);

  vec4 positionAndNearest = entryOf(lightTable, first + 2);
  vec4 attenuationAndFade = entryOf(lightTable, first + 3);
  vec4 cone = entryOf(lightTable, first + 4);
  vec3 offset = positionAndNearest.xyz - point;
  vec3 direction = offset / max(length(offset), 1e-9);
  float reach = max(length(offset), positionAndNearest.w);
  float divisor = dot(attenuationAndFade.xyz, vec3(1.0, reach, reach * reach));
  color *= divisor > 0.0 ? 1.0 / divisor : max(attenuationAndFade.w - reach, 0.0);
  if (directionAndRange.w > 0.0 && reach > directionAndRange.w) color = vec3(0.0);
  if (cone.w > 0.0) {
    float cosine = -dot(direction, directionAndRange.xyz);
    float inside = saturated((cosine - cone.y) / max(cone.x - cone.y, 1e-6));
    color *= inside > 0.0 ? max(cosine, 0.0) * pow(inside, cone.z) : 0.0;
  }
  return Light(color, direction);
}

#ifdef HAS_lightWarp
  uniform sampler2D lightWarpMap;
#endif

vec3 diffuseShare(float cosine) {
  #ifdef FEATURE_halfLambert
    float share = 0.5 + 0.5 * cosine;
  #else
    float share = max(cosine, 0.0);
  #endif
  #if defined(HAS_lightWarp)
    return 2.0 * textureLod(lightWarpMap, vec2(clamp(share, 0.01, 0.99), 0.5), 0.0).rgb;
  #elif defined(FEATURE_halfLambert)
    return vec3(share * share);
  #else
    return vec3(share);
  #endif
}

vec3 probeLight(int probe, vec3 worldPoint, vec3 worldNormal) {
  vec3 point = (toLightSpace * vec4(worldPoint, 1.0)).xyz;
  vec3 facing = inLightSpace(worldNormal);
  vec3 sum = ambientLight(probe, facing);
  for (int slot = 0; slot < CUBE_SIDES; slot++) {
    Light light = directLight(probe, slot, point);
    sum += light.color * diffuseShare(dot(facing, light.direction));
  }
  return max(sum, 0.0);
}
