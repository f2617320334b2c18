uniform sampler2D samples;
uniform float lightExponent;

varying vec2 vLuxel;
flat varying vec4 vBlock;
flat varying float vBrightness;

void main() {
  vec2 luxel = clamp(floor(vLuxel), vec2(0.0), vBlock.zw - 1.0);
  vec3 light = decodeLight(texelFetch(samples, ivec2(vBlock.xy + luxel), 0).rgb);
  gl_FragColor = vec4(pow(light, vec3(1.0 / lightExponent)) * vBrightness, 1.0);
}
