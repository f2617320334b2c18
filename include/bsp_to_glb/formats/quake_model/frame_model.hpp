#pragma once

#include <span>
#include <string>

#include "bsp_to_glb/core/skinned_mesh.hpp"
#include "bsp_to_glb/formats/quake/textures.hpp"

namespace bsp_to_glb::quake {

/// Quake's .mdl or Quake II's .md2: one mesh without bones, whose positions are stored anew for
/// each frame. It points into its file, and every index in it is in range.
struct FrameModel {
  struct Frame {
    std::string_view name;
    /// For each position, three bytes that `scale` and `origin` apply to, and the number of a
    /// normal.
    ByteView packed;
    Vec3 scale{1};
    Vec3 origin{0};
  };
  /// What an entity's `frame` counts: a single frame, or several that loop by themselves.
  struct FrameGroup {
    std::size_t first = 0;
    std::size_t count = 1;
    float seconds = 0;  // of the whole loop
  };
  struct Vertex {
    std::uint32_t position = 0;
    Vec2 uv{0};
  };

  /// Quake's. Of an animated skin, this is the first picture.
  std::vector<IndexedTexture> skins;
  /// Quake II's, as paths in the game.
  std::vector<std::string_view> skinPaths;
  /// Whether the palette's last colour is clear, as later engines allow.
  bool hasHoles = false;
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;  // counter-clockwise triangles; at least one
  std::vector<Frame> frames;           // at least one
  std::vector<FrameGroup> groups;
};

FrameModel readQuakeModel(ByteSpan file);
FrameModel readMd2(ByteSpan file);

SkinnedMesh meshOfFrame(const FrameModel& model, std::size_t frame);

/// A clip for each group of frames, and for each run of frames whose names differ only in their
/// number. The clips' morph targets are indices of frames. Their names are distinct.
std::vector<Clip> findFrameRuns(const FrameModel& model);

}  // namespace bsp_to_glb::quake
