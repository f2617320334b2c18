#pragma once

#include "bsp_to_glb/assets/material_table.hpp"
#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/core/output_sink.hpp"
#include "bsp_to_glb/formats/vtf/resources.hpp"

namespace bsp_to_glb::output {

/// What became of the textures of a `MaterialTable`, into which it points.
struct TexturePackage {
  enum class Status { Decoded, Unsupported, Invalid };

  struct Png {
    std::string sha256;  // of the PNG file, in hex
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::size_t size = 0;

    std::string fileName() const { return "sha256-" + sha256 + ".png"; }
  };
  struct Subresource {
    vtf::Selection selection;
    Png png;
  };
  struct Source {
    const assets::MaterialTable::TextureSource* texture = nullptr;
    Status status = Status::Decoded;
    std::optional<vtf::Header> header;  // if the file's structure is sound
    std::optional<Png> png;             // if decoded
    std::string error;                  // otherwise
    // Only under `Contract::Head`.
    std::vector<vtf::Resource> resources;
    std::vector<Subresource> images;  // all of them, if decoded
  };

  vtf::Selection selection;
  assets::Contract contract = assets::Contract::Baseline;
  std::vector<Source> sources;
  std::vector<Png> outputs;  // distinct, by first use

  std::size_t count(Status status) const;
};

struct TexturePackageOptions {
  Path folder;
  vtf::Selection selection;
  /// Whether to hash the sources now, in parallel, because a manifest will report them.
  bool hasManifest = false;
};

/// Stages one PNG for each distinct image: of each texture the selected one or, if the table
/// follows `Contract::Head`, all. `table` must be of `Depth::Textures` or deeper. Each thread holds
/// one decoded image at a time.
TexturePackage stageTexturePackage(const assets::MaterialTable& table,
                                   const TexturePackageOptions& options, OutputSink& sink,
                                   ThreadPool& pool);

void writeTextureManifest(JsonWriter& json, const TexturePackage& package);

}  // namespace bsp_to_glb::output
