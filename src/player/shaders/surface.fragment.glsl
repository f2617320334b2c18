// Layer 0 is the light on a flat surface, and layers 1 to 3 that from each direction of the basis.
uniform highp sampler2DArray lightmap;
uniform float lightExponent;
uniform sampler2D lightAtlasMap;

uniform sampler2D reflectionMaskMap;
uniform sampler2D glowMaskMap;
uniform sampler2D emissionMap;
uniform sampler2D blendMaskMap;
uniform vec3 selfillumtint;
uniform float alphatestreference;
uniform vec4 effectColor;

vec3 lightmapLayer(float layer) { return texture(lightmap, vec3(vLightmapUv, layer)).rgb; }

vec3 lightmapLight(vec3 bumpTexel) {
  #if defined(HAS_bump) && defined(HAS_BUMPED_LIGHT) && !defined(FEATURE_flatLight)
    if (showsBumps) {
      #ifdef FEATURE_ssBump
        vec3 weights = bumpTexel;
      #else
        vec3 weights = saturated(tangentNormalOf(bumpTexel) * BUMP_BASIS);
        weights *= weights;
        weights /= max(weights.x + weights.y + weights.z, 1e-4);
      #endif
      return mat3(lightmapLayer(1.0), lightmapLayer(2.0), lightmapLayer(3.0)) * weights;
    }
  #endif
  return pow(lightmapLayer(0.0), vec3(lightExponent));
}

vec3 diffuseLight(vec3 bumpTexel, vec3 normal) {
  #if defined(LIGHT_lightmap)
    vec3 light = lightmapLight(bumpTexel);
    #ifdef HAS_lightWarp
      light *= 2.0 * textureLod(lightWarpMap, vec2(min(0.5 * length(light), 0.99), 0.5), 0.0).rgb;
    #endif
    return light;
  #elif defined(LIGHT_atlas)
    return texture(lightAtlasMap, vLightmapUv).rgb;
  #elif defined(LIGHT_probe) && defined(LIT_PER_PIXEL)
    return vProbe < 0 ? vLight.rgb : probeLight(vProbe, vPoint, normal);
  #else
    return vLight.rgb;
  #endif
}

float opacityOf(vec4 base, vec2 uv) {
  float alpha = tint.a * effectColor.a;
  #ifdef FEATURE_textureAlpha
    alpha *= base.a;
  #endif
  #if defined(FEATURE_secondLayer) && defined(HAS_blendMask)
    vec2 widthAndMiddle = texture(blendMaskMap, uv).rg;
    float low = saturated(widthAndMiddle.y - widthAndMiddle.x);
    float high = saturated(widthAndMiddle.y + widthAndMiddle.x);
    return alpha * smoothstep(low, max(high, low + 1e-3), vLight.a);
  #else
    return alpha * vLight.a;
  #endif
}

vec3 reflectionMaskOf(vec4 base, vec4 bump, vec2 uv) {
  vec3 mask = vec3(1.0);
  #ifdef HAS_reflectionMask
    mask *= texture(reflectionMaskMap, uv).rgb;
  #endif
  #if defined(FEATURE_normalAlphaMasksReflection)
    mask *= bump.a;
  #elif defined(FEATURE_phong)
    mask *= base.a;
  #elif defined(FEATURE_baseAlphaMasksReflection)
    mask *= 1.0 - base.a;
  #endif
  return mask;
}

vec3 withGlow(vec3 lit, vec4 base, vec3 albedo, vec2 uv) {
  #if defined(FEATURE_glows) && defined(HAS_glowMask)
    return mix(lit, albedo * selfillumtint, texture(glowMaskMap, uv).rgb);
  #elif defined(FEATURE_glows)
    return mix(lit, albedo * selfillumtint, base.a);
  #elif defined(HAS_emission)
    vec3 emission = texture(emissionMap, uv).rgb;
    // It is the part of the colour that ignores light.
    return lit * saturated(1.0 - greyOf(emission) / max(greyOf(albedo), 1e-4)) + emission;
  #else
    return lit;
  #endif
}

// Blending multiplies the frame by this, or by twice this.
vec4 modulation(vec3 albedo, float alpha) {
  #ifdef BLEND_modulateTwice
    // The game doubles the stored numbers, so that mid-grey changes nothing.
    vec3 factor = pow(2.0 * sRGBTransferOETF(vec4(albedo, 1.0)).rgb, vec3(2.2));
    return vec4(0.5 * mix(factor, vec3(1.0), max(fogShare(), 1.0 - alpha)), 1.0);
  #else
    return vec4(mix(albedo, vec3(1.0), max(fogShare(), 1.0 - alpha)), 1.0);
  #endif
}

void main() {
  clipForMirror();
  vec2 uv = baseUv();
  vec4 stored = baseTexel(uv);
  vec4 base = stored;
  vec3 added = vec3(0.0);
  #ifdef HAS_detail
    if (showsDetail) {
      vec4 detail = detailTexel();
      base = withDetail(base, detail);
      added += detailGlow(detail);
    }
  #endif
  vec3 albedo = tinted(base, uv) * effectColor.rgb;
  float alpha = opacityOf(base, uv);

  vec4 bump = vec4(0.5, 0.5, 1.0, 1.0);
  vec3 normal = normalize(vNormal);
  #ifdef HAS_bump
    bump = texture(bumpMap, transformed(bumpTransform, vUv));
    if (showsBumps) normal = worldNormalOf(tangentNormalOf(bump.rgb));
  #endif
  #ifdef TESTS_ALPHA
    if (base.a < alphatestreference) discard;
  #endif

  vec3 toEye = normalize(cameraPosition - vPoint);
  #ifdef FEATURE_reflects
    added += reflection(normal, toEye, reflectionMaskOf(stored, bump, uv));
  #endif
  #if defined(FEATURE_phong) && defined(LIGHT_probe)
    #ifdef FEATURE_baseAlphaMasksPhong
      float phongMask = stored.a;
    #else
      float phongMask = bump.a;
    #endif
    if (vProbe >= 0 && showsReflections) added += highlights(normal, toEye, phongMask, albedo, uv);
  #endif
  vec3 color = (withGlow(albedo * diffuseLight(bump.rgb, normal), stored, albedo, uv) + added) * exposure;

  #if defined(BLEND_modulate) || defined(BLEND_modulateTwice)
    gl_FragColor = modulation(albedo, alpha);
  #elif defined(BLEND_addByAlpha) && defined(EFFECT)
    // The game dims sprites and beams in sRGB.
    gl_FragColor = vec4(color * pow(max(alpha, 0.0), 2.2) * (1.0 - fogShare()), 1.0);
  #elif defined(BLEND_addByAlpha)
    gl_FragColor = vec4(color * alpha * (1.0 - fogShare()), 1.0);
  #elif defined(BLEND_alpha)
    gl_FragColor = vec4(fogged(color), alpha);
  #elif defined(SKY)
    // The frame's alpha says where the sun can shine through.
    gl_FragColor = vec4(color, 0.0);
  #else
    gl_FragColor = vec4(fogged(color), 1.0);
  #endif
}
