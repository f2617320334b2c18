// The colour of a surface before light falls on it.
uniform bool showsDetail;
uniform sampler2D baseMap;
uniform mat3 baseTransform;
uniform vec4 tint;

#ifdef FEATURE_fourWay
  uniform sampler2D base2Map;
  uniform sampler2D base3Map;
  uniform sampler2D base4Map;
  // For each layer: the range of its luminance, and the range of its weight.
  uniform vec4 layerRanges[4];
  // For each layer: the scale of its coordinates, and how much its own luminance counts.
  uniform vec3 layerScales[4];

  float luminanceOf(vec4 texel, int layer) {
    return smoothstep(layerRanges[layer].x, layerRanges[layer].y, greyOf(texel.rgb));
  }

  void addLayer(inout vec4 color, inout float luminance, sampler2D map, vec2 uv, int layer) {
    vec4 texel = texture(map, uv * layerScales[layer].xy);
    float own = luminanceOf(texel, layer);
    float weight = vShaderInput[layer] * (1.0 + mix(1.0 - luminance, own, layerScales[layer].z));
    float share = smoothstep(layerRanges[layer].z, layerRanges[layer].w, weight);
    color = mix(color, texel, share);
    luminance = mix(luminance, own, share);
  }
#endif

vec2 baseUv() {
  vec2 uv = transformed(baseTransform, vUv);
  #ifdef FEATURE_warps
    uv += 0.125 * sin(8.0 * vUv.yx + time);
  #endif
  return uv;
}

vec4 baseTexel(vec2 uv) {
  vec4 color = texture(baseMap, uv);
  #ifdef FEATURE_fourWay
    float luminance = luminanceOf(color, 0);
    #ifdef HAS_base2
      addLayer(color, luminance, base2Map, uv, 1);
    #endif
    #ifdef HAS_base3
      addLayer(color, luminance, base3Map, uv, 2);
    #endif
    #ifdef HAS_base4
      addLayer(color, luminance, base4Map, uv, 3);
    #endif
  #endif
  return color;
}

#ifdef HAS_detail
  uniform sampler2D detailMap;
  uniform mat3 detailTransform;
  uniform vec3 detailtint;
  uniform float detailblendfactor;

  vec4 detailTexel() { return texture(detailMap, transformed(detailTransform, vUv)) * vec4(detailtint, 1.0); }

  // The modes are those of $detailblendmode.
  vec4 withDetail(vec4 base, vec4 detail) {
    float strength = detailblendfactor;
    #if DETAIL_MODE == 0
      base.rgb *= mix(vec3(1.0), 2.0 * detail.rgb, strength);
    #elif DETAIL_MODE == 1
      base.rgb += strength * detail.rgb;
    #elif DETAIL_MODE == 2
      base.rgb = mix(base.rgb, detail.rgb, strength * detail.a);
    #elif DETAIL_MODE == 3
      base = mix(base, detail, strength);
    #elif DETAIL_MODE == 4
      base = vec4(mix(base.rgb, detail.rgb, strength * (1.0 - base.a)), detail.a);
    #elif DETAIL_MODE == 7
      base.rgb *= mix(1.0, 2.0 * mix(detail.r, detail.a, base.a), strength);
    #elif DETAIL_MODE == 8
      base = mix(base, base * detail, strength);
    #elif DETAIL_MODE == 9
      base.a *= mix(1.0, detail.a, strength);
    #elif DETAIL_MODE == 11
      base.rgb *= dot(detail.rgb, vec3(2.0 / 3.0));
    #elif DETAIL_MODE == 12
      base.rgb = detail.rgb * mix(vec3(1.0), saturated(2.0 * base.rgb), detail.a);
    #endif
    return base;
  }

  // Two modes add to the colour after it is lit.
  vec3 detailGlow(vec4 detail) {
    float strength = detailblendfactor;
    #if DETAIL_MODE == 5
      return strength * detail.rgb;
    #elif DETAIL_MODE == 6
      return saturated(strength >= 0.5 ? (detail.rgb - 1.0) / strength + 1.0 : (4.0 * detail.rgb - 2.0) * strength);
    #else
      return vec3(0.0);
    #endif
  }
#endif

uniform sampler2D tintMaskMap;
uniform float blendtintcoloroverbase;

vec3 tinted(vec4 base, vec2 uv) {
  vec3 whole = mix(base.rgb * tint.rgb, tint.rgb, blendtintcoloroverbase);
  #if defined(HAS_tintMask)
    return mix(base.rgb, whole, texture(tintMaskMap, uv).g);
  #elif defined(FEATURE_alphaMasksTint)
    return mix(base.rgb, whole, base.a);
  #else
    return base.rgb * tint.rgb;
  #endif
}
