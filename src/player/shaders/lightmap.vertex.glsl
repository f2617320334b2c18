// Draws one style of one lightmap into its place in the atlas, with a border of repeated luxels.
attribute vec4 place;
attribute vec4 shape;

uniform vec2 atlasSize;
uniform float direction;
uniform highp sampler2D styleValues;

varying vec2 vLuxel;
flat varying vec4 vBlock;
flat varying float vBrightness;

void main() {
  const float BORDER = 2.0;
  vLuxel = position.xy * (shape.xy + 2.0 * BORDER) - BORDER;
  vBlock = vec4(place.xy + vec2(direction * shape.w * shape.x, 0.0), shape.xy);
  vBrightness = texelFetch(styleValues, ivec2(min(shape.z, 255.0), 0), 0).r;
  gl_Position = vec4(2.0 * (place.zw + vLuxel) / atlasSize - 1.0, 0.0, 1.0);
}
