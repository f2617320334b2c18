#include "bsp_to_glb/output/picture/picture_renderer.hpp"

#include "bsp_to_glb/image/filters.hpp"
#include "bsp_to_glb/image/png.hpp"
#include "bsp_to_glb/output/picture/best_view.hpp"
#include "bsp_to_glb/output/picture/perspective.hpp"

namespace bsp_to_glb::output {

PictureRenderer::PictureRenderer(const Job& job)
    : job_(job),
      stage_(job.level(), job.pool()),
      shader_(stage_, job.options().scene.images.maxSide, job.pool()) {}

const game::Reach& PictureRenderer::reach() const {
  return reach_.get([&] {
    return job_.timings().measure("  find floors", [&] {
      return game::findReach(stage_.level(), job_.input().entities(), stage_.bounds(), job_.pool());
    });
  });
}

Overview PictureRenderer::overview(const glm::uvec2& size, const std::optional<Vec2>& floor) const {
  const FloorPlan plan = planFloors(reach(), floor);
  return job_.timings().measure("  draw overview", [&] {
    return drawOverview(shader_, plan, size, job_.options().scene.exposure, job_.pool());
  });
}

Image PictureRenderer::view(const level::Viewpoint& viewpoint, const glm::uvec2& size,
                            bool liftsGloom) const {
  return job_.timings().measure("  draw view", [&] {
    return drawView(shader_, viewpoint, size, {job_.options().scene.exposure, liftsGloom},
                    job_.pool());
  });
}

Image PictureRenderer::portrait(const glm::uvec2& size) const {
  return drawPortrait(shader_, size, job_.options().scene.exposure.value_or(1), job_.pool());
}

level::Viewpoint PictureRenderer::bestViewpoint() const {
  const game::Reach& floors = reach();
  return job_.timings().measure("  choose view",
                                [&] { return chooseBestView(shader_, floors, job_.pool()); });
}

void writePicture(const Job& job, Image image, TextureFormat format, const Path& path) {
  if (format == TextureFormat::Png) {
    const PngChannels channels = isOpaque(image) ? PngChannels::Rgb : PngChannels::Rgba;
    return job.sink().write(path, encodePng(image, PngFilter::Paeth, channels));
  }
  if (format == TextureFormat::Jpeg) {
    constexpr Vec3 kBackground(27, 30, 36);
    for (Rgba8& pixel : image.pixels)
      pixel = {glm::mix(kBackground, Vec3(pixel), static_cast<float>(pixel.a) / 255) + 0.5F, 255};
  }
  const ImageRecipe recipe{.decode = [&](std::uint32_t) { return std::move(image); },
                           .keepsAlpha = true};
  job.sink().write(path, encodeImage(recipe, {.format = format}).bytes.bytes());
}

}  // namespace bsp_to_glb::output
