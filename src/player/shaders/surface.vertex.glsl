#include <skinning_pars_vertex>
#include <morphtarget_pars_vertex>

attribute vec2 lightmapUv;
attribute vec4 vertexColor;
attribute vec4 shaderInput;
// A probe, the first of its stored colours, and a cubemap. Each is one more than its index, or 0.
attribute vec3 lookups;

uniform highp sampler2D colorTable;
uniform highp sampler2D cubemapTable;
uniform mat3 storedUv;

// Vertex colours roll off above the knee, as docs/scene.md says.
vec3 undoRollOff(vec3 shown) {
  const float KNEE = 0.6;
  vec3 unrolled = KNEE - (1.0 - KNEE) * log(max(1.0 - shown, 0.001) / (1.0 - KNEE));
  return mix(shown, unrolled, step(KNEE, shown));
}

vec3 lightAtVertex() {
  #if defined(LIGHT_probe)
    if (lookups.y > 0.0) {
      vProbe = -1;
      return decodeLight(entryOf(colorTable, int(lookups.y) - 1 + gl_VertexID).rgb) / storedExposure;
    }
    #ifdef LIT_PER_PIXEL
      return vec3(0.0);
    #else
      return probeLight(vProbe, vPoint, vNormal);
    #endif
  #elif defined(LIGHT_exposedColors)
    return undoRollOff(vertexColor.rgb) / storedExposure;
  #elif defined(LIGHT_colors)
    return vertexColor.rgb;
  #else
    return vec3(1.0);
  #endif
}

#ifdef GLOW
  // The centre of the glow, and the depth in map units that must be clear for it to be seen.
  uniform vec4 glowCentre;

  float glowVisibility() {
    vec4 projected = projectionMatrix * viewMatrix * vec4(glowCentre.xyz, 1.0);
    if (projected.w <= 0.0) return 0.0;
    float seen = 0.0;
    for (int tap = 0; tap < 9; tap++) {
      vec2 at = 0.5 + 0.5 * projected.xy / projected.w + 0.004 * vec2(tap % 3 - 1, tap / 3 - 1);
      bool isOnScreen = at == clamp(at, 0.0, 1.0);
      if (isOnScreen && textureLod(frameCopy, at, 0.0).a >= glowCentre.w) seen += 1.0 / 9.0;
    }
    return seen;
  }
#endif

void main() {
  vec3 transformed = position;
  vec3 objectNormal = normal;
  #include <morphnormal_vertex>
  #include <morphtarget_vertex>
  #include <skinbase_vertex>
  #include <skinnormal_vertex>
  #include <skinning_vertex>
  mat4 placement = modelMatrix;
  #ifdef USE_INSTANCING
    placement *= instanceMatrix;
  #endif
  #ifdef FEATURE_turns
    vec3 right = normalize(vec3(viewMatrix[0].x, 0.0, viewMatrix[2].x));
    transformed += (vec3(shaderInput.x, 0.0, -shaderInput.y) + right * shaderInput.w) * unit;
  #endif

  vPoint = (placement * vec4(transformed, 1.0)).xyz;
  vNormal = objectNormal == vec3(0.0) ? vec3(0.0, 1.0, 0.0) : normalize(mat3(placement) * objectNormal);
  vUv = (storedUv * vec3(uv, 1.0)).xy;
  vLightmapUv = lightmapUv;
  vShaderInput = shaderInput;
  vProbe = int(lookups.x) - 1;
  vCubemap = lookups.z > 0.0 ? entryOf(cubemapTable, int(lookups.z) - 1) : vec4(0.0);
  vLight = vec4(lightAtVertex(), vertexColor.a);
  #ifdef GLOW
    vLight.a *= glowVisibility();
  #endif
  gl_Position = projectionMatrix * viewMatrix * vec4(vPoint, 1.0);
}
