#pragma once

#include <cstdint>
#include <string_view>

namespace bsp_to_glb::bsp {

constexpr std::size_t kLumpCount = 64;

/// The lumps that we read, by their place in the directory.
enum class Lump : std::uint8_t {
  Entities = 0,
  Planes = 1,
  TexData = 2,
  Vertices = 3,
  Visibility = 4,
  Nodes = 5,
  TexInfo = 6,
  Faces = 7,
  Lighting = 8,
  Leaves = 10,
  Edges = 12,
  SurfEdges = 13,
  Models = 14,
  WorldLights = 15,
  LeafFaces = 16,
  LeafBrushes = 17,
  Brushes = 18,
  BrushSides = 19,
  DispInfo = 26,
  PhysCollide = 29,
  Normals = 30,
  NormalIndices = 31,
  DispVerts = 33,
  Game = 35,
  Primitives = 37,
  PrimitiveIndices = 39,
  Pakfile = 40,
  Cubemaps = 42,
  StringData = 43,
  StringTable = 44,
  Overlays = 45,
  DispTris = 48,
  WaterOverlays = 50,
  AmbientIndexHdr = 51,
  AmbientIndex = 52,
  LightingHdr = 53,
  WorldLightsHdr = 54,
  AmbientSamplesHdr = 55,
  AmbientSamples = 56,
  FacesHdr = 58,
  OverlayFades = 60,
  DispMultiBlend = 63,
};

/// For messages, as in "faces (lump 7)". The text is never freed.
std::string_view lumpName(Lump lump);

}  // namespace bsp_to_glb::bsp
