uniform bool showsRefraction;
uniform sampler2D mirrorImage;
// The height of the plane for which that was drawn.
uniform float mirrorHeight;

uniform vec3 fogcolor;
uniform float fogstart;
uniform float fogend;
uniform vec3 reflecttint;
uniform vec3 refracttint;
uniform float reflectamount;
uniform float refractamount;
uniform vec3 scroll1;
uniform vec3 scroll2;

vec4 ripples() {
  #ifdef HAS_bump
    vec2 uv = transformed(bumpTransform, vUv);
    vec4 texel = texture(bumpMap, uv);
    #ifdef FEATURE_layeredRipples
      texel += texture(bumpMap, 0.1 * vec2(vUv.x + vUv.y, vUv.y - vUv.x) + time * scroll1.xy);
      texel += texture(bumpMap, 0.45 * vUv.yx + time * scroll2.xy);
      texel /= 3.0;
    #endif
    if (showsBumps) return vec4(tangentNormalOf(texel.rgb), texel.a);
  #endif
  return vec4(0.0, 0.0, 1.0, 1.0);
}

// The share of the water's own colour in a view of what lies at this depth.
float murkiness(float depthBehind) {
  #ifdef FEATURE_fromBelow
    return 0.0;
  #else
    float depth = viewDepth() / unit;
    float underWater = (depthBehind - depth) * distance(vPoint, cameraPosition) / viewDepth();
    return saturated((underWater - max(fogstart, 0.0)) / max(fogend - max(fogstart, 0.0), 1.0));
  #endif
}

vec3 refracted(vec2 onScreen, vec2 shift) {
  vec3 water = fogged(fogcolor * exposure);
  #ifdef FEATURE_refracts
    if (showsRefraction) {
      vec4 straight = texture(frameCopy, onScreen);
      // Shallow water bends the view less, so that the shore stays in its place.
      vec4 behind = texture(frameCopy, onScreen + shift * refractamount * murkiness(straight.a));
      if (behind.a < viewDepth() / unit) behind = straight;
      return mix(behind.rgb * refracttint, water, murkiness(behind.a));
    }
  #endif
  return water;
}

void main() {
  vec4 ripple = ripples();
  vec3 normal = worldNormalOf(ripple.xyz);
  vec3 toEye = normalize(cameraPosition - vPoint);
  vec2 onScreen = gl_FragCoord.xy / viewportSize;
  // The game shifts by a share of the screen at a depth of 1, where its rows run downwards.
  vec2 shift = ripple.xy * ripple.a * vec2(1.0, -1.0) * min(0.25, 64.0 * unit / viewDepth());

  vec3 color = refracted(onScreen, shift);
  bool hasReflection = vCubemap.z > 0.0 && showsReflections;
  vec3 reflected = fogged(cubemapAt(reflect(-toEye, normal)) * reflecttint * exposure);
  #ifdef FEATURE_mirrors
    if (abs(vPoint.y - mirrorHeight) < unit) {
      vec2 shifted = onScreen + shift * reflectamount;
      reflected = texture(mirrorImage, vec2(1.0 - shifted.x, shifted.y)).rgb * reflecttint;
      hasReflection = true;
    }
  #endif
  gl_FragColor = vec4(hasReflection ? mix(color, reflected, fresnelOf(normal, toEye)) : color, 1.0);
}
