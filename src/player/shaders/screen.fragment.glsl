// The passes that cover the whole screen. Bloom and colour correction work on sRGB values.
uniform sampler2D source;
varying vec2 vUv;

vec3 encodedAt(vec2 uv) { return sRGBTransferOETF(texture(source, uv)).rgb; }

#if defined(PASS_copy)
  uniform highp sampler2D depthMap;
  // The near and far planes, in map units.
  uniform vec2 planes;

  void main() {
    vec4 color = texture(source, vUv);
    float depth = planes.x * planes.y / mix(planes.y, planes.x, texture(depthMap, vUv).r);
    gl_FragColor = vec4(color.rgb, color.a < 0.5 ? SKY_DEPTH : min(depth, 0.8 * SKY_DEPTH));
  }
#elif defined(PASS_meter)
  // The game measures the middle of the frame. The root keeps dark values apart in eight bits.
  void main() {
    vec3 color = texture(source, 0.5 + (vUv - 0.5) * vec2(0.9, 0.85)).rgb;
    gl_FragColor = vec4(sqrt(dot(color, vec3(0.2125, 0.7154, 0.0721))));
  }
#elif defined(PASS_bright)
  void main() {
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < 4; tap++) {
      vec3 color = encodedAt(vUv + vec2(2 * (tap % 2) - 1, 2 * (tap / 2) - 1) / viewportSize);
      sum += pow(color, vec3(2.2)) * dot(color, vec3(0.3, 0.59, 0.11));
    }
    gl_FragColor = vec4(sum / 4.0, 1.0);
  }
#elif defined(PASS_blur)
  uniform vec2 texelStep;

  // The taps of BlurFilter_ps2x.fxc in the Source SDK.
  const float OFFSETS[6] = float[](1.3366, 3.4295, 5.4264, 7.4359, 9.4436, 11.4401);
  const float WEIGHTS[6] = float[](0.2185, 0.0821, 0.0461, 0.0262, 0.0162, 0.0102);

  void main() {
    vec3 sum = 0.2013 * texture(source, vUv).rgb;
    for (int tap = 0; tap < 6; tap++) {
      vec2 offset = OFFSETS[tap] * texelStep;
      sum += WEIGHTS[tap] * (texture(source, vUv + offset).rgb + texture(source, vUv - offset).rgb);
    }
    gl_FragColor = vec4(sum, 1.0);
  }
#elif defined(PASS_show)
  uniform sampler2D bloom;
  uniform float bloomScale;
  uniform sampler2D colorTables[4];
  uniform vec4 tableWeights;

  // A table is 32 slices of 32 by 32 colours, one below the other.
  vec3 lookUp(sampler2D table, vec3 color) {
    vec3 cell = color * 31.0;
    float slice = min(floor(cell.b), 30.0);
    vec2 uv = (cell.rg + 0.5 + vec2(0.0, 32.0 * slice)) / vec2(32.0, 1024.0);
    return mix(textureLod(table, uv, 0.0).rgb, textureLod(table, uv + vec2(0.0, 1.0 / 32.0), 0.0).rgb, cell.b - slice);
  }

  void main() {
    vec3 color = saturated(encodedAt(vUv) + bloomScale * texture(bloom, vUv).rgb);
    vec3 corrected = color * (1.0 - dot(tableWeights, vec4(1.0)));
    if (tableWeights.x > 0.0) corrected += tableWeights.x * lookUp(colorTables[0], color);
    if (tableWeights.y > 0.0) corrected += tableWeights.y * lookUp(colorTables[1], color);
    if (tableWeights.z > 0.0) corrected += tableWeights.z * lookUp(colorTables[2], color);
    if (tableWeights.w > 0.0) corrected += tableWeights.w * lookUp(colorTables[3], color);
    gl_FragColor = vec4(corrected, 1.0);
  }
#endif
