uniform vec3 fogColor;
// Where it starts, 1 over its length, its greatest density, and 1 if it goes by distance.
uniform vec4 fogRange;
uniform float fogDensity;

float viewDepth() { return -(viewMatrix * vec4(vPoint, 1.0)).z; }

float fogShare() {
  #ifdef FEATURE_noFog
    return 0.0;
  #else
    float depth = fogRange.w > 0.0 ? distance(vPoint, cameraPosition) : viewDepth();
    if (fogDensity > 0.0) return 1.0 - exp(-pow(fogDensity * depth, 2.0));
    float share = saturated(min(fogRange.z, (depth - fogRange.x) * fogRange.y));
    return share * share;
  #endif
}

vec3 fogged(vec3 exposed) { return mix(exposed, fogColor * exposure, fogShare()); }
