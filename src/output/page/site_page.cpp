// A page of a site holds neither the player nor the map, but names their files.
#include "bsp_to_glb/core/hash.hpp"
#include "bsp_to_glb/game/game_mode.hpp"
#include "bsp_to_glb/image/filters.hpp"
#include "bsp_to_glb/output/address.hpp"
#include "bsp_to_glb/output/gltf/glb.hpp"
#include "bsp_to_glb/output/page/html.hpp"
#include "bsp_to_glb/output/page/player_script.hpp"
#include "bsp_to_glb/output/picture/picture_renderer.hpp"

namespace bsp_to_glb::output {
namespace {

constexpr std::string_view kSmallMapSuffix = ".overview.webp";
/// What chats and forums ask of a link's picture. A card has half of it.
constexpr glm::uvec2 kPreviewSize(1200, 630);
constexpr std::uint32_t kSmallMapSide = 640;

Path besidePage(const Path& page, std::string_view suffix) {
  return Path(page).replace_extension(suffix);
}

/// Returns the attributes that tell the player of the small map.
std::string writeSitePictures(const Job& job, const Path& page) {
  const PictureRenderer renderer(job);
  const bool isOfModel = isModel(job.input().kind());
  Image preview = isOfModel ? renderer.portrait(kPreviewSize)
                            : renderer.view(renderer.bestViewpoint(), kPreviewSize, true);
  writePicture(job, preview, TextureFormat::Jpeg, besidePage(page, kPreviewSuffix));
  shrinkToFit(preview, kPreviewSize.x / 2);
  writePicture(job, std::move(preview), TextureFormat::Webp, besidePage(page, kCardSuffix));
  if (isOfModel) return {};

  Overview overview = renderer.overview(glm::uvec2(kSmallMapSide), std::nullopt);
  const Path file = besidePage(page, kSmallMapSuffix);
  writePicture(job, std::move(overview.image), TextureFormat::Webp, file);
  return fmt::format(R"( data-overview="{}" data-overview-square="{},{},{}")",
                     addressOf(file.filename().string()), overview.corner.x, overview.corner.y,
                     overview.unitsPerPixel * kSmallMapSide);
}

}  // namespace

std::vector<Path> sitePageCompanions(const Path& page) {
  return {besidePage(page, ".glb"), besidePage(page, kPreviewSuffix), besidePage(page, kCardSuffix),
          besidePage(page, kSmallMapSuffix)};
}

void writeSitePage(const Job& job, const Path& page) {
  const SiteOptions site = job.options().site.value_or(SiteOptions());
  const Path glb = besidePage(page, ".glb");
  std::string attributes;
  job.pool().run({[&] { attributes = writeSitePictures(job, page); },
                  [&] {
                    job.sink().stream(
                        glb, [&](const OutputSink::Append& append) { streamGlb(job, {}, append); });
                  }});

  const std::string title = titleOf(job.input().context().path);
  const std::string mode(game::guessGameMode(title, job.input().entities()));
  job.figures().gameMode = mode;
  const std::string toRoot =
      site.folder.lexically_relative(page.parent_path()).generic_string() + "/";
  const Path preview = besidePage(page, kPreviewSuffix).lexically_relative(site.folder);
  std::string text = htmlHead(title,
                              "script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob: data:; "
                              "connect-src 'self' blob: data:",
                              job.generator());
  text += previewTags(title, (mode.empty() ? "" : mode + ". ") + "Walk through it in your browser.",
                      site.publicAddress(toRoot, preview.generic_string()));
  // The number makes browsers fetch the player again when a new release has changed it.
  text += fmt::format(R"(<body data-site="{0}" data-file="{1}"{2}>
<noscript>This page needs JavaScript.</noscript>
<script src="{0}player.js?{3:08x}"></script>
)",
                      toRoot, addressOf(glb.filename().string()), attributes,
                      crc32(asBytes(playerScript())));
  job.sink().write(page, asBytes(text));
}

}  // namespace bsp_to_glb::output
