attribute vec4 frameUvs;
attribute vec3 secondUvAndShare;
attribute vec4 particleColor;

varying vec3 vPoint;
varying vec4 vFrameUvs;
varying vec3 vSecondUvAndShare;
varying vec4 vColor;

void main() {
  vPoint = position;
  vFrameUvs = frameUvs;
  vSecondUvAndShare = secondUvAndShare;
  vColor = vec4(pow(max(particleColor.rgb, 0.0), vec3(2.2)), particleColor.a);
  gl_Position = projectionMatrix * viewMatrix * vec4(position, 1.0);
}
