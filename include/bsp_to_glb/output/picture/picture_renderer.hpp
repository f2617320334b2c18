#pragma once

#include "bsp_to_glb/image/encoding.hpp"
#include "bsp_to_glb/output/job.hpp"
#include "bsp_to_glb/output/picture/overview.hpp"

namespace bsp_to_glb::output {

/// Draws pictures of a job's level, and keeps what several of them share.
class PictureRenderer {
 public:
  explicit PictureRenderer(const Job& job);

  Overview overview(const glm::uvec2& size, const std::optional<Vec2>& floor) const;
  Image view(const level::Viewpoint& viewpoint, const glm::uvec2& size, bool liftsGloom) const;
  Image portrait(const glm::uvec2& size) const;
  level::Viewpoint bestViewpoint() const;

 private:
  const game::Reach& reach() const;

  const Job& job_;
  Stage stage_;
  SurfaceShader shader_;
  Lazy<game::Reach> reach_;
};

/// A JPEG has no alpha, so it gets a dark background.
void writePicture(const Job& job, Image image, TextureFormat format, const Path& path);

}  // namespace bsp_to_glb::output
