#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/image/png.hpp"
#include "bsp_to_glb/image/radiance.hpp"
#include "bsp_to_glb/output/job.hpp"

namespace bsp_to_glb::output {
namespace {

constexpr WarningKind kBadCubemap{"undecodableCubemap", "cubemaps could not be decoded"};

/// The six faces, one below the other.
HdrImage stripOf(const level::Cubemap& cubemap) {
  HdrImage strip{.width = cubemap.side, .height = 6 * cubemap.side};
  for (std::uint32_t face = 0; face < 6; ++face) {
    const HdrImage image = cubemap.decode(face, cubemap.side);
    strip.pixels.insert(strip.pixels.end(), image.pixels.begin(), image.pixels.end());
  }
  return strip;
}

/// Returns the file's name.
std::string writeCubemap(const Job& job, const Path& folder, const level::Cubemap& cubemap,
                         std::size_t index) {
  const HdrImage strip = stripOf(cubemap);
  std::string name = fmt::format("cubemap_{}.{}", index, cubemap.isHdr ? "hdr" : "png");
  if (cubemap.isHdr) {
    job.sink().write(folder / name, encodeRadiance(strip));
    return name;
  }
  Image image(strip.width, strip.height);
  std::transform(strip.pixels.begin(), strip.pixels.end(), image.pixels.begin(), toSrgbPixel);
  job.sink().write(folder / name,
                   Blob(encodePng(image, PngFilter::Paeth, PngChannels::Rgb)).bytes());
  return name;
}

}  // namespace

void writeCubemaps(const Job& job, const Path& folder) {
  const std::vector<level::Cubemap>& cubemaps = job.input().level().environment.cubemaps;
  std::vector<std::string> files(cubemaps.size());
  job.pool().forEach(cubemaps.size(), [&](std::size_t i) {
    if (!cubemaps[i].origin) return;
    try {
      files[i] = writeCubemap(job, folder, cubemaps[i], i);
    } catch (const Error& error) {
      if (error.kind() == ErrorKind::Io) throw;
      job.warnings().add(kBadCubemap, fmt::format("{} ({})", cubemaps[i].path, error.what()));
    }
  });
  job.sink().writeJson(folder / "cubemaps.json", [&](JsonWriter& json) {
    json.object([&] {
      json.field("schema", "bsp-to-glb/cubemaps");
      json.field("schemaVersion", 1);
      json.array("cubemaps", [&] {
        for (std::size_t i = 0; i < cubemaps.size(); ++i) {
          if (files[i].empty()) continue;
          json.object([&] {
            json.field("path", cubemaps[i].path);
            json.field("origin", cubemaps[i].origin);
            json.field("size", cubemaps[i].side);
            json.field("file", files[i]);
          });
        }
      });
    });
  });
}

}  // namespace bsp_to_glb::output
