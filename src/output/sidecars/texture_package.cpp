#include "bsp_to_glb/output/sidecars/texture_package.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>
#include <set>

#include "bsp_to_glb/core/hash.hpp"
#include "bsp_to_glb/image/png.hpp"
#include "bsp_to_glb/output/job.hpp"
#include "bsp_to_glb/output/sidecars/head_textures.hpp"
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
    return add(encodePng(image, PngFilter::None), image.width, image.height);
  }

  TexturePackage::Png add(const Bytes& bytes, std::uint32_t width, std::uint32_t height) {
    TexturePackage::Png png{sha256Hex(bytes), width, height, bytes.size()};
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

void addSelectedImage(Source& source, const vtf::Selection& selection, PngFolder& folder) {
  const std::optional<Image> image =
      attempt(source, [&](ByteSpan file) { return vtf::decode(file, *source.header, selection); });
  if (image) source.png = folder.add(*image);
}

bool isSameInFrame(const vtf::Selection& a, const vtf::Selection& b) {
  return a.mip == b.mip && a.face == b.face && a.slice == b.slice;
}

/// Nothing is written until every image is encoded, so a damaged file leaves no PNG behind.
void addEveryImage(Source& source, const vtf::Selection& selected, PngFolder& folder,
                   ThreadPool& pool) {
  const vtf::Header& header = *source.header;
  std::vector<vtf::Selection> selections;
  const auto isSelected = [&](const vtf::Selection& each) {
    return each.frame == selected.frame && isSameInFrame(each, selected);
  };
  const auto encoded = attempt(source, [&](ByteSpan file) {
    source.resources = vtf::listResources(file, header);
    checkHeadResources(source.resources);
    selections = everyImageOf(header);
    // The decoder says which part of the selection is out of range.
    if (std::none_of(selections.begin(), selections.end(), isSelected))
      vtf::decode(file, header, selected);
    std::vector<Bytes> files(selections.size());
    pool.forEach(selections.size(), [&](std::size_t index) {
      Image image = vtf::decode(file, header, selections[index]);
      applyHeadChannels(image, header.format);
      files[index] = encodePng(image, PngFilter::None);
    });
    return files;
  });
  if (!encoded) return;
  for (std::size_t index = 0; index < selections.size(); ++index) {
    const vtf::Selection& each = selections[index];
    const TexturePackage::Png png =
        folder.add((*encoded)[index], header.widthAt(each.mip), header.heightAt(each.mip));
    source.images.push_back({.selection = each, .png = png});
    if (isSelected(each)) source.png = png;
  }
}

std::string_view nameOf(TextureState status) {
  if (status == TextureState::Decoded) return "decoded";
  return status == TextureState::Unsupported ? "unsupported" : "invalid";
}

void writeResource(JsonWriter& json, const vtf::Resource& resource) {
  json.field("tag", resource.name());
  json.field("flags", resource.flags);
  json.field("inline", resource.isInline);
  json.field(resource.isInline ? "inlineData" : "offset", resource.value);
  json.fieldIfSet("byteLength", resource.size);
}

void writeHeader(JsonWriter& json, const Source& source, bool isVersion2) {
  const vtf::Header& header = *source.header;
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
    json.field("name", isVersion2 ? headFormatName(header.format) : header.format.name());
    json.field("supported", header.format.isSupported());
  });
  if (!isVersion2) return;
  json.field("startFrame", header.startFrame);
  json.field("flags", header.flags);
  json.field("colorSpace", header.has(vtf::Flag::Srgb) ? "srgb" : "linear");
  json.objects("resources", source.resources,
               [&](const vtf::Resource& resource) { writeResource(json, resource); });
}

void writePng(JsonWriter& json, const TexturePackage::Png& png) {
  json.field("contentId", "sha256:" + png.sha256);
  json.field("fileName", png.fileName());
  json.field("width", png.width);
  json.field("height", png.height);
  json.field("byteLength", png.size);
}

void writeEveryImage(JsonWriter& json, const Source& source, const vtf::Selection& selected) {
  json.array("frameOutputs", [&] {
    for (const TexturePackage::Subresource& image : source.images) {
      if (isSameInFrame(image.selection, selected)) json.object([&] { writePng(json, image.png); });
    }
  });
  json.objects("strictSubresourceOutputs", source.images,
               [&](const TexturePackage::Subresource& image) {
                 json.field("frame", image.selection.frame);
                 json.field("mip", image.selection.mip);
                 json.field("face", image.selection.face);
                 json.field("slice", image.selection.slice);
                 json.object("output", [&] { writePng(json, image.png); });
               });
}

void writeSource(JsonWriter& json, const Source& source, const TexturePackage& package) {
  const bool isVersion2 = package.contract == assets::Contract::Head;
  json.field("lookupPath", source.texture->lookupPath);
  writeProvenance(json, source.texture->file);
  json.field("status", nameOf(source.status));
  if (source.header) json.object("metadata", [&] { writeHeader(json, source, isVersion2); });
  if (source.png) {
    json.object("output", [&] { writePng(json, *source.png); });
    if (isVersion2) writeEveryImage(json, source, package.selection);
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
  TexturePackage package{.selection = options.selection, .contract = table.contract};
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
    if (table.contract == assets::Contract::Head) {
      addEveryImage(source, options.selection, folder, pool);
    } else {
      addSelectedImage(source, options.selection, folder);
    }
  });

  std::set<std::string_view> listed;
  const auto list = [&](const TexturePackage::Png& png) {
    if (listed.insert(png.sha256).second) package.outputs.push_back(png);
  };
  for (const Source& source : package.sources) {
    for (const TexturePackage::Subresource& image : source.images) list(image.png);
    if (source.png) list(*source.png);
  }
  return package;
}

void writeTextureManifest(JsonWriter& json, const TexturePackage& package) {
  const bool isVersion2 = package.contract == assets::Contract::Head;
  json.object([&] {
    json.field("schema", "bsp-to-glb/material-textures");
    json.field("version", isVersion2 ? 2 : 1);
    json.object("selection", [&] {
      json.field("mip", package.selection.mip);
      json.field("frame", package.selection.frame);
      json.field("face", package.selection.face);
      if (isVersion2) json.field("slice", package.selection.slice);
    });
    json.objects("sources", package.sources,
                 [&](const Source& source) { writeSource(json, source, package); });
    json.objects("outputs", package.outputs,
                 [&](const TexturePackage::Png& png) { writePng(json, png); });
  });
}

void writeTextures(const Job& job, const Path& path) {
  const std::optional<Path> manifest = job.pathOf(flag::kTextureManifest);
  const TexturePackage package =
      stageTexturePackage(job.materials(),
                          {.folder = path,
                           .selection = job.input().context().options.textureSelection,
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
