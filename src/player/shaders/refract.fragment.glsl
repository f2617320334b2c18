uniform bool showsRefraction;
uniform sampler2D tintMap;
uniform vec3 refracttint;
uniform float refractamount;

void main() {
  vec2 uv = transformed(bumpTransform, vUv);
  #ifdef HAS_bump
    vec4 texel = texture(bumpMap, uv);
  #else
    vec4 texel = vec4(0.5, 0.5, 1.0, 1.0);
  #endif
  vec3 tangentNormal = tangentNormalOf(texel.rgb);
  vec2 shift = tangentNormal.xy * texel.a * refractamount * vec2(1.0, -1.0);
  vec3 filtering = refracttint;
  #ifdef HAS_tint
    filtering *= 2.0 * texture(tintMap, uv).rgb;
  #endif
  vec2 onScreen = gl_FragCoord.xy / viewportSize + (showsRefraction ? shift : vec2(0.0));
  // The frame has been exposed and fogged already.
  vec3 color = texture(frameCopy, onScreen).rgb * mix(filtering, vec3(1.0), fogShare());
  #ifdef FEATURE_reflects
    vec3 toEye = normalize(cameraPosition - vPoint);
    color += reflection(worldNormalOf(tangentNormal), toEye, vec3(texel.a)) * exposure;
  #endif
  gl_FragColor = vec4(color, 1.0);
}
