// What all passes of one frame share. Distances are in the file's units.
uniform float unit;
uniform float time;
uniform float exposure;
uniform float storedExposure;
uniform vec2 viewportSize;
// The frame so far. Its alpha is the depth in map units, or SKY_DEPTH.
uniform highp sampler2D frameCopy;

const float SKY_DEPTH = 60000.0;

float saturated(float value) { return clamp(value, 0.0, 1.0); }
vec3 saturated(vec3 value) { return clamp(value, 0.0, 1.0); }

float greyOf(vec3 color) { return dot(color, vec3(0.299, 0.587, 0.114)); }

// The reverse of the converter's encodeLight.
vec3 decodeLight(vec3 encoded) {
  vec3 squared = min(encoded * encoded, 127.0 / 128.0);
  return squared / (1.0 - squared);
}

// A table is a list of texels, row after row.
vec4 entryOf(highp sampler2D table, int index) {
  int width = textureSize(table, 0).x;
  return texelFetch(table, ivec2(index % width, index / width), 0);
}
