// The result is multiplied by its alpha, so one blend serves for covering and for adding.
uniform sampler2D baseMap;
uniform float brightness;
uniform float addsSelf;

// Where this frame of a sheet is, and the next.
varying vec4 vFrameUvs;
varying vec3 vSecondUvAndShare;
varying vec4 vColor;

vec4 texel() {
  #ifndef HAS_TEXTURE
    // A soft spot stands in.
    return vec4(1.0, 1.0, 1.0, pow(saturated(1.0 - length(2.0 * vFrameUvs.xy - 1.0)), 1.5));
  #else
    vec4 blended = mix(texture(baseMap, vFrameUvs.xy), texture(baseMap, vFrameUvs.zw), vSecondUvAndShare.z);
    #ifdef HAS_SECOND
      blended.rgb = texture(baseMap, vSecondUvAndShare.xy).rgb;
    #endif
    return blended;
  #endif
}

void main() {
  vec4 base = texel();
  vec3 color = base.rgb * vColor.rgb * brightness * exposure;
  float alpha = base.a * vColor.a;
  #if defined(ADDS)
    gl_FragColor = vec4(color * alpha * (1.0 - fogShare()), 0.0);
  #elif defined(ADDS_OVER_BLEND)
    gl_FragColor = vec4(color * vColor.a, alpha) * (1.0 - fogShare());
  #else
    gl_FragColor = vec4(fogged(color * (1.0 + addsSelf)) * alpha, alpha);
  #endif
}
