#include "bsp_to_glb/formats/map/sides.hpp"

#include <glm/trigonometric.hpp>

namespace bsp_to_glb::map {
namespace {

using editor::TextureAxes;

DVec3 readPoint(Tokens& tokens) {
  const auto n = readTuple<3>(tokens);
  return {n[0], n[1], n[2]};
}

void readScales(Tokens& tokens, TextureAxes& axes) {
  for (glm::dvec4& axis : axes) {
    const double scale = tokens.number();
    if (scale != 0) axis = {DVec3(axis) / scale, axis.w};
  }
}

/// `shiftU shiftV rotation scaleU scaleV`.
TextureAxes readStandardAxes(Tokens& tokens, const DVec3& normal) {
  const TextureAxes base = editor::axialProjection(normal);
  const double shiftU = tokens.number();
  const double shiftV = tokens.number();
  const double angle = glm::radians(tokens.number());
  TextureAxes axes{base[0] * std::cos(angle) - base[1] * std::sin(angle),
                   base[0] * std::sin(angle) + base[1] * std::cos(angle)};
  axes[0].w = shiftU;
  axes[1].w = shiftV;
  readScales(tokens, axes);
  return axes;
}

/// `[ x y z shift ] [ x y z shift ] rotation scaleU scaleV`. The axes are rotated already.
TextureAxes readValveAxes(Tokens& tokens) {
  TextureAxes axes{};
  for (glm::dvec4& axis : axes) {
    tokens.expect('[');
    for (int k = 0; k < 4; ++k) axis[k] = tokens.number();
    tokens.expect(']');
  }
  tokens.number();
  readScales(tokens, axes);
  return axes;
}

/// `( ( a b c ) ( d e f ) )`: a matrix over two axes that follow from the normal.
TextureAxes readMatrixAxes(Tokens& tokens, DVec3 normal) {
  for (int k = 0; k < 3; ++k) normal[k] = std::abs(normal[k]) < 1e-6 ? 0 : normal[k];
  const double yaw = std::atan2(normal.y, normal.x);
  const double pitch = -std::atan2(normal.z, std::hypot(normal.x, normal.y));
  const DVec3 s(-std::sin(yaw), std::cos(yaw), 0);
  const DVec3 t(-std::sin(pitch) * std::cos(yaw), -std::sin(pitch) * std::sin(yaw),
                -std::cos(pitch));
  TextureAxes axes{};
  tokens.expect('(');
  for (glm::dvec4& axis : axes) {
    const DVec3 row = readPoint(tokens);
    axis = {s * row.x + t * row.y, row.z};
  }
  tokens.expect(')');
  return axes;
}

/// QuArK puts the texture's corner at `origin`, and 128 texels between it and each other point.
TextureAxes quarkAxes(const DVec3& origin, const DVec3& endOfU, const DVec3& endOfV) {
  const DVec3 u = (endOfU - origin) / 128.0;
  const DVec3 v = (origin - endOfV) / 128.0;
  const DVec3 across = glm::cross(u, v);
  const DVec3 alongU = glm::cross(v, across) / glm::dot(across, across);
  const DVec3 alongV = glm::cross(across, u) / glm::dot(across, across);
  return {{{alongU, -glm::dot(alongU, origin)}, {alongV, -glm::dot(alongV, origin)}}};
}

/// Quake II and 3 add `contents flags value`. Hexen II has one number here, and Daikatana six.
void readSurfaceBits(Tokens& tokens, editor::Side& side) {
  std::array<std::uint32_t, 3> bits{};
  std::size_t count = 0;
  for (; const auto number = tokens.acceptNumber(); ++count) {
    if (count >= bits.size() || std::abs(*number) > 0x1p32) continue;
    bits[count] = static_cast<std::uint32_t>(static_cast<std::int64_t>(*number));
  }
  if (count < 3) return;
  side.contents = bits[0];
  side.flags = bits[1];
  side.value = static_cast<float>(bits[2]);
  side.statesBits = true;
}

/// Whether the axes give the plane a texture with an area.
bool spansPlane(const TextureAxes& axes, const DVec3& normal) {
  return std::abs(glm::dot(glm::cross(DVec3(axes[0]), DVec3(axes[1])), normal)) > 1e-12;
}

}  // namespace

editor::Side readSide(Tokens& tokens, editor::MapCollector& collector, bool inBrushDef) {
  const std::array<DVec3, 3> points{readPoint(tokens), readPoint(tokens), readPoint(tokens)};
  editor::Side side{.plane = editor::planeThrough(points), .axesInRepeats = inBrushDef};
  const DVec3& normal = side.plane.normal;
  if (inBrushDef) side.axes = readMatrixAxes(tokens, normal);
  side.texture = collector.texture(tokens.text());
  if (!inBrushDef) {
    side.axes = tokens.peek() == '[' ? readValveAxes(tokens) : readStandardAxes(tokens, normal);
  }
  readSurfaceBits(tokens, side);
  const std::string_view comment = tokens.trailingComment();
  if (comment == "TX1") side.axes = quarkAxes(points[0], points[2], points[1]);
  if (comment == "TX2") side.axes = quarkAxes(points[0], points[1], points[2]);
  if (!spansPlane(side.axes, normal)) {
    side.axes = editor::axialProjection(normal);
    side.axesInRepeats = false;
  }
  return side;
}

}  // namespace bsp_to_glb::map
