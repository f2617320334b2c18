// Quake's sky: two layers that drift over a flattened dome, the nearer twice as fast.
uniform sampler2D baseMap;
uniform sampler2D base2Map;

void main() {
  vec3 direction = normalize((vPoint - cameraPosition) * vec3(1.0, 3.0, -1.0));
  vec2 uv = direction.xz * (6.0 * 63.0 / 128.0);
  vec3 back = texture(baseMap, uv + fract(time / 16.0)).rgb;
  vec4 front = texture(base2Map, uv + fract(time / 8.0));
  gl_FragColor = vec4(mix(back, front.rgb, front.a) * exposure, 0.0);
}
