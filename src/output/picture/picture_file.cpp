#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/output/image_output.hpp"
#include "bsp_to_glb/output/picture/picture_renderer.hpp"

namespace bsp_to_glb::output {
namespace {

constexpr Vec2 kSquareSize(1024);
constexpr Vec2 kWideSize(1280, 720);

constexpr WarningKind kEmptyPicture{"emptyPicture",
                                    "the picture is empty: nothing is drawn where it looks"};

Path placementFileOf(const Path& picture) {
  return Path(picture).replace_extension(".json");
}

void writePlacement(const Job& job, const Overview& overview, const Path& path) {
  job.sink().writeJson(path, [&](JsonWriter& json) {
    json.object([&] {
      json.field("schema", "bsp-to-glb/overview");
      json.field("schemaVersion", 1);
      json.field("width", overview.image.width);
      json.field("height", overview.image.height);
      json.field("pos_x", overview.corner.x);
      json.field("pos_y", overview.corner.y);
      json.field("scale", overview.unitsPerPixel);
      json.fieldIfSet("floor", job.options().picture.floor);
    });
  });
}

/// As flags that give the same view again.
std::string describeViewpoint(const level::Viewpoint& viewpoint) {
  const auto spelled = [](const Vec3& point) {
    const glm::i64vec3 whole = glm::round(glm::clamp(point, -1e9F, 1e9F));
    return fmt::format("{},{},{}", whole.x, whole.y, whole.z);
  };
  return fmt::format("--from {} --to {}", spelled(viewpoint.eye),
                     spelled(viewpoint.eye + 1000.0F * forwardOf(viewpoint.angles)));
}

Image drawPicture(const Job& job, const Path& path) {
  const PictureOptions& options = job.options().picture;
  const bool isOfModel = isModel(job.input().kind());
  const View view = options.view.value_or(isOfModel ? View::Best : View::Overview);
  const PictureRenderer renderer(job);
  std::vector<Fact>& facts = job.figures().facts;
  if (!options.from && view == View::Overview) {
    Overview overview = renderer.overview(options.size.value_or(kSquareSize), options.floor);
    if (!isStandardOutput(path)) writePlacement(job, overview, placementFileOf(path));
    facts.push_back(
        {"View", fmt::format("from above, {} units to a pixel", overview.unitsPerPixel)});
    return std::move(overview.image);
  }
  if (!options.from && isOfModel) return renderer.portrait(options.size.value_or(kSquareSize));
  std::optional<level::Viewpoint> viewpoint;
  if (view == View::Start) viewpoint = job.level().start;
  if (options.from && options.to)
    viewpoint = {.eye = *options.from, .angles = anglesOf(*options.to - *options.from)};
  const bool isChosen = !viewpoint || !isFinite(viewpoint->eye + viewpoint->angles);
  if (isChosen) viewpoint = renderer.bestViewpoint();
  facts.push_back({"View", describeViewpoint(*viewpoint)});
  return renderer.view(*viewpoint, options.size.value_or(kWideSize), isChosen);
}

}  // namespace

std::vector<Path> pictureCompanions(const Path& path) {
  return {placementFileOf(path)};
}

void writePictureFile(const Job& job, const Path& path) {
  Image image = drawPicture(job, path);
  const auto isClear = [](const Rgba8& pixel) { return pixel.a == 0; };
  if (std::all_of(image.pixels.begin(), image.pixels.end(), isClear))
    job.warnings().note(kEmptyPicture);
  writePicture(job, std::move(image), imageFormatOf(job, path), path);
}

}  // namespace bsp_to_glb::output
