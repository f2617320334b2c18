#include "bsp_to_glb/output/sidecars/texture_package.hpp"

#include <algorithm>
#include <numeric>

#include "bsp_to_glb/core/hash.hpp"
#include "bsp_to_glb/image/png.hpp"
#include "bsp_to_glb/output/job.hpp"
#include "bsp_to_glb/output/sidecars/material_manifest.hpp"

namespace bsp_to_glb::output {
namespace {

using Source = TexturePackage::Source;
using TextureState = TexturePackage::Status;

/// What `step` makes of the source's bytes; or nothing, with the reason kept in the source.
template <class Step>
auto attempt(Source& source, Step&& step) -> std::optional<decltype(step(ByteSpan()))> {
  try {
    return step(source.texture->file->content().bytes());
  } catch (const Error& error) {
    source.status =
        error.kind() == ErrorKind::Unsupported ? TextureState::Unsupported : TextureState::Invalid;
    source.error = error.what();
    return std::nullopt;
  }
}

/// Starting with the largest keeps every thread busy until the end.
std::vector<std::size_t> largestFirst(const std::vector<Source>& sources) {
  const auto area = [&](std::size_t index) {
    const std::optional<vtf::Header>& header = sources[index].header;
    return header ? std::uint64_t{header->width} * header->height : 0;
  };
  std::vector<std::size_t> order(sources.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return area(a) > area(b); });
  return order;
}

/// Equal pixels give equal PNG files, so the file's hash finds duplicates and no image is kept.
class PngFolder {
 public:
  PngFolder(const Path& folder, OutputSink& sink) : folder_(folder), sink_(sink) {}

  TexturePackage::Png add(const Image& image) {
    const Bytes bytes = encodePng(image, PngFilter::None);
    TexturePackage::Png png{sha256Hex(bytes), image.width, image.height, bytes.size()};
    if (claim(png.sha256)) sink_.write(folder_ / png.fileName(), bytes);
    return png;
  }

 private:
  bool claim(const std::string& sha256) {
    const std::lock_guard lock(mutex_);
    return written_.insert(sha256).second;
  }

  const Path& folder_;
  OutputSink& sink_;
  std::mutex mutex_;
  std::set<std::string> written_;
};

std::string_view nameOf(TextureState status) {
  if (status == TextureState::Decoded) return "decoded";
  return status == TextureState::Unsupported ? "unsupported" : "invalid";
}

void writeHeader(JsonWriter& json, const vtf::Header& header) {
  json.field("versionMajor", header.versionMajor);
  json.field("versionMinor", header.versionMinor);
  json.field("width", header.width);
  json.field("height", header.height);
  json.field("depth", header.depth);
  json.field("frames", header.frames);
  json.field("faces", header.faces);
  json.field("mipCount", header.mipCount);
  json.object("format", [&] {
    json.field("code", header.format.code);
    json.field("name", header.format.name());
    json.field("supported", header.format.isSupported());
  });
}

void writePng(JsonWriter& json, const TexturePackage::Png& png) {
  json.field("contentId", "sha256:" + png.sha256);
  json.field("fileName", png.fileName());
  json.field("width", png.width);
  json.field("height", png.height);
  json.field("byteLength", png.size);
}

void writeSource(JsonWriter& json, const Source& source) {
  json.field("lookupPath", source.texture->lookupPath);
  writeProvenance(json, source.texture->file);
  json.field("status", nameOf(source.status));
  if (source.header) json.object("metadata", [&] { writeHeader(json, *source.header); });
  if (source.png) {
    json.object("output", [&] { writePng(json, *source.png); });
  } else {
    json.field("error", source.error);
  }
}

}  // namespace

std::size_t TexturePackage::count(TextureState status) const {
  return std::count_if(sources.begin(), sources.end(),
                       [&](const Source& source) { return source.status == status; });
}

TexturePackage stageTexturePackage(const assets::MaterialTable& table,
                                   const TexturePackageOptions& options, OutputSink& sink,
                                   ThreadPool& pool) {
  TexturePackage package{options.selection};
  for (const auto& texture : table.textureSources) {
    Source source{&texture};
    source.header = attempt(source, vtf::readHeader);
    package.sources.push_back(std::move(source));
  }

  PngFolder folder(options.folder, sink);
  const std::vector<std::size_t> order = largestFirst(package.sources);
  pool.forEach(order.size(), [&](std::size_t rank) {
    Source& source = package.sources[order[rank]];
    if (options.hasManifest) source.texture->file->digest();
    if (!source.header) return;
    const std::optional<Image> image = attempt(source, [&](ByteSpan file) {
      return vtf::decode(file, *source.header, options.selection);
    });
    if (image) source.png = folder.add(*image);
  });

  std::set<std::string_view> listed;
  for (const Source& source : package.sources) {
    if (source.png && listed.insert(source.png->sha256).second) {
      package.outputs.push_back(*source.png);
    }
  }
  return package;
}

void writeTextureManifest(JsonWriter& json, const TexturePackage& package) {
  json.object([&] {
    json.field("schema", "bsp-to-glb/material-textures");
    json.field("version", 1);
    json.object("selection", [&] {
      json.field("mip", package.selection.mip);
      json.field("frame", package.selection.frame);
      json.field("face", package.selection.face);
    });
    json.objects("sources", package.sources,
                 [&](const Source& source) { writeSource(json, source); });
    json.objects("outputs", package.outputs,
                 [&](const TexturePackage::Png& png) { writePng(json, png); });
  });
}

void writeTextures(const Job& job, const Path& path) {
  const std::optional<Path> manifest = job.pathOf(flag::kTextureManifest);
  const TexturePackage package = stageTexturePackage(job.materials(),
                                                     {.folder = path,
                                                      .selection = job.options().textureSelection,
                                                      .hasManifest = manifest.has_value()},
                                                     job.sink(), job.pool());
  job.figures().textures = {.sources = package.sources.size(),
                            .decoded = package.count(TextureState::Decoded),
                            .unsupported = package.count(TextureState::Unsupported),
                            .invalid = package.count(TextureState::Invalid),
                            .outputs = package.outputs.size()};
  if (manifest)
    job.sink().writeJson(*manifest, [&](JsonWriter& json) { writeTextureManifest(json, package); });
}

}  // namespace bsp_to_glb::output
