#pragma once

#include <tuple>

#include "bsp_to_glb/assets/map_files.hpp"
#include "bsp_to_glb/core/bounded_cache.hpp"
#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/formats/mdl/sequences.hpp"
#include "bsp_to_glb/formats/mdl/vhv.hpp"

namespace bsp_to_glb::assets {

struct ModelRequest {
  std::string_view path;  // such as "models/props/crate.mdl", in any case and with either slash
  std::uint32_t lod = 0;  // past the last means the last
  std::int32_t body = 0;
};

/// One body and LOD of a model.
struct LoadedModel {
  std::string path;                   // canonical
  const mdl::Model* model = nullptr;  // flags, hull and view bounds, illumination position
  mdl::Geometry geometry;             // it may have no meshes
  std::span<const Bone> bones;        // none in a static prop, whose meshes are rigid
};

/// The name, in lower case and relative to materials/, of the first of a mesh's candidates that
/// exists, or else of the first. Empty if there is none.
std::string findModelMaterial(const MapFiles& files, const std::vector<std::string>& candidates);

/// Decoded models for the maps of one run, by the content of their files.
using ModelCache = BoundedCache<mdl::Geometry>;

/// Finds the models of one map. Each is decoded once, and equal requests give one pointer, which
/// lives as long as the loader. Any thread may call.
class ModelLoader {
 public:
  /// All must outlive this.
  ModelLoader(const MapFiles& files, Warnings& warnings, ModelCache* cache = nullptr)
      : files_(files), warnings_(warnings), cache_(cache) {}

  /// Null if the .mdl is absent; null with a warning if the model is damaged or incomplete.
  const LoadedModel* load(const ModelRequest& request) const;
  /// The first frame of a sequence, or of the default one if `sequence` is empty. A sequence that
  /// cannot be read gives way, with a warning, to the default one, and that to an empty pose,
  /// which leaves the vertices as they are stored. Equal requests give one object.
  const Pose& firstFrame(const LoadedModel& loaded, std::string_view sequence) const;

  /// All frames of a sequence, or of the default one if `sequence` is empty. Null if the model has
  /// no bones, or no such sequence; null with a warning if it cannot be read. Equal requests give
  /// one object. Throws if the clips of the map's models are over their limit.
  const Clip* clip(const LoadedModel& loaded, std::string_view sequence) const;

  /// None, with a warning, if they cannot be read.
  std::span<const Attachment> attachments(const LoadedModel& loaded) const;

  const MapFiles& files() const { return files_; }

  /// The name of each mesh's material under a skin, in lower case and relative to materials/:
  /// the first candidate that exists, or else the first. Empty if the model names none.
  const std::vector<std::string>& materials(const LoadedModel& loaded, std::int32_t skin) const;

  /// The light that the map holds for a static prop, from the file of the wanted range or else
  /// the other. Nothing if it has none; nothing with a warning if it does not fit the model.
  std::optional<VertexLight> bakedLight(const LoadedModel& loaded, std::size_t propIndex,
                                        bool preferHdr) const;
  /// The same from the prop's lightmap, for a prop that has one.
  std::optional<VertexLight> lightmapAtVertices(const LoadedModel& loaded,
                                                std::size_t propIndex) const;

 private:
  /// The .mdl file, the LOD, and the variant of each body part.
  using ModelKey = std::tuple<const AssetFile*, std::uint32_t, std::vector<std::size_t>>;

  std::span<const Bone> skeleton(const std::string& path, const mdl::Model& model) const;
  mdl::Geometry decode(const std::string& path, const mdl::Model& model,
                       const ModelRequest& request) const;
  Pose readFirstFrame(const LoadedModel& loaded, std::string_view sequence) const;
  mdl::FileLoader fileLoader() const;

  const MapFiles& files_;
  Warnings& warnings_;
  ModelCache* cache_;
  LazyMap<const AssetFile*, std::optional<mdl::Model>> models_;
  LazyMap<const mdl::Model*, std::vector<Bone>> skeletons_;
  LazyMap<const mdl::Model*, std::unique_ptr<Budget>> poseBudgets_;
  LazyMap<ModelKey, std::optional<LoadedModel>> loaded_;
  LazyMap<std::pair<const LoadedModel*, std::string>, Pose> poses_;
  LazyMap<std::pair<const mdl::Model*, std::string>, std::optional<Clip>> clips_;
  LazyMap<const mdl::Model*, std::vector<Attachment>> attachments_;
  Budget clipBudget_{"poses of bones in the clips of props", limits::kBonePoses};
  LazyMap<std::pair<const LoadedModel*, std::int32_t>, std::vector<std::string>> materials_;
};

}  // namespace bsp_to_glb::assets
