#include "bsp_to_glb/output/sidecars/visibility.hpp"

#include <numeric>

#include "bsp_to_glb/core/sorted.hpp"
#include "bsp_to_glb/formats/bsp/visibility.hpp"
#include "bsp_to_glb/importers/source_bsp/face_leaves.hpp"
#include "bsp_to_glb/output/job.hpp"

namespace bsp_to_glb::output {
namespace {

constexpr WarningKind kNotVised{
    "noVisibility", "the map was compiled without visibility; the sidecar has no clusters"};

using List = std::vector<std::uint32_t>;

struct Chunk {
  std::size_t mesh;
  std::size_t primitive;
  std::int64_t model;  // -1 for a prop or the sky
  bool staticPvs;
  List faces;
  List leaves;
};

/// Lists laid end to end: list k runs from offsets[k] up to offsets[k + 1].
template <class Range, class ListOf>
void writeLists(JsonWriter& json, std::string_view stem, const Range& owners, ListOf&& listOf) {
  json.array(fmt::format("{}Offsets", stem), [&] {
    std::size_t offset = 0;
    json.value(offset);
    for (const auto& owner : owners) json.value(offset += std::invoke(listOf, owner).size());
  });
  json.array(fmt::format("{}Indices", stem), [&] {
    for (const auto& owner : owners) {
      for (const std::uint32_t item : std::invoke(listOf, owner)) json.value(item);
    }
  });
}

glm::ivec3 wholeNumbers(const Vec3& rounded) {
  return isFinite(rounded) ? glm::ivec3(glm::clamp(rounded, -1e9F, 1e9F)) : glm::ivec3(0);
}

/// The game splits along an axis by the type alone; a reader of the sidecar has only the normal.
void requireMatchingType(const bsp::TypedPlane& plane) {
  if (plane.type < 0 || plane.type > 5) fail("its plane has the unknown type {}", plane.type);
  if (plane.type > 2) return;
  Vec3 axis(0);
  axis[plane.type] = 1;
  if (plane.normal != axis) fail("its plane has the type {}, but another normal", plane.type);
}

class Sidecar {
 public:
  Sidecar(JsonWriter& json, const importers::source::BspFaces& faces)
      : json_(json),
        faces_(faces),
        map_(faces.map()),
        visibility_(map_),
        tree_(map_),
        leavesOfFace_(importers::source::findFaceLeaves(faces, tree_)) {}

  void write(const scene::Scene& scene) {
    if (!vised()) map_.warnings().add(kNotVised);
    json_.field("format", "bsp-to-glb.visibility");
    json_.field("version", 2);
    json_.field("bspVersion", map_.version());
    json_.field("clusterCount", visibility_.clusterCount());
    json_.field("clusterWordCount", visibility_.wordCount());
    json_.array("pvsWords", [&] {
      for (std::size_t cluster = 0; cluster < visibility_.clusterCount(); ++cluster) {
        for (const std::uint32_t word : visibility_.visibleFrom(cluster)) json_.value(word);
      }
    });
    writeTree();
    writeFaces();
    writeChunks(findChunks(scene));
    List dynamicModels(bsp::models(map_).size() - 1);
    std::iota(dynamicModels.begin(), dynamicModels.end(), 1);
    json_.field("dynamicModelIndices", dynamicModels);
  }

 private:
  bool vised() const { return visibility_.clusterCount() != 0; }
  std::int32_t clusterOf(const bsp::Leaf& leaf) const { return vised() ? leaf.cluster : -1; }

  void writeTree() {
    const Table<bsp::TypedPlane> planes = bsp::planes(map_);
    json_.objects("planes", planes, [&](const Plane& plane, std::size_t index) {
      if (!isFinite(Vec4(plane.normal, plane.distance))) fail("plane {} is not a number", index);
      json_.field("normal", plane.normal);
      json_.field("distance", plane.distance);
    });
    json_.objects("nodes", bsp::nodes(map_), [&](const bsp::Node& node, std::size_t index) {
      within("node", index, [&] { requireMatchingType(planes[node.plane]); });
      json_.field("planeIndex", node.plane);
      json_.field("children", node.children);
    });
    json_.field("worldHeadNode", tree_.worldRoot());
    json_.objects("leaves", tree_.leaves(), [&](const bsp::Leaf& leaf, std::size_t index) {
      const std::int64_t cluster = clusterOf(leaf);
      if (cluster < -1 || cluster >= static_cast<std::int64_t>(visibility_.clusterCount())) {
        fail("leaf {}: it is in cluster {} of {}", index, cluster, visibility_.clusterCount());
      }
      if (glm::max(leaf.bounds.min, leaf.bounds.max) != leaf.bounds.max) {
        fail("leaf {}: its mins are above its maxs", index);
      }
      json_.field("cluster", cluster);
      json_.field("mins", wholeNumbers(glm::floor(leaf.bounds.min)));
      json_.field("maxs", wholeNumbers(glm::ceil(leaf.bounds.max)));
      json_.field("firstLeafFace", leaf.firstFace);
      json_.field("leafFaceCount", leaf.faceCount);
    });
  }

  void markClusters(const List& leaves, List& words) const {
    for (const std::uint32_t leaf : leaves) {
      const std::int32_t cluster = clusterOf(tree_.leaves()[leaf]);
      if (cluster >= 0) words[cluster / 32] |= 1U << cluster % 32;
    }
  }

  template <class Range, class LeavesOf>
  void writeLeavesAndClusters(std::string_view stem, const Range& owners, LeavesOf&& leavesOf) {
    writeLists(json_, fmt::format("{}Leaf", stem), owners, leavesOf);
    List words;
    json_.array(fmt::format("{}ClusterWords", stem), [&] {
      for (const auto& owner : owners) {
        words.assign(visibility_.wordCount(), 0);
        markClusters(std::invoke(leavesOf, owner), words);
        // Nearly all are zero, and there are hundreds of thousands.
        for (const std::uint32_t word : words) {
          if (word == 0) {
            json_.raw("0");
          } else {
            json_.value(word);
          }
        }
      }
    });
  }

  void writeFaces() {
    List worldFaces;
    json_.array("faceModelIndices", [&] {
      for (std::uint32_t face = 0; face < faces_.size(); ++face) {
        json_.value(faces_[face].model);
        if (faces_[face].model == 0) worldFaces.push_back(face);
      }
    });
    json_.field("worldFaceIndices", worldFaces);
    writeLeavesAndClusters("worldFace", worldFaces,
                           [&](std::uint32_t face) -> const List& { return leavesOfFace_[face]; });
  }

  std::vector<Chunk> findChunks(const scene::Scene& scene) const {
    std::vector<Chunk> chunks;
    for (std::size_t m = 0; m < scene.meshes.size(); ++m) {
      const scene::Mesh& mesh = scene.meshes[m];
      for (std::size_t p = 0; p < mesh.primitives.size(); ++p) {
        Chunk chunk{.mesh = m,
                    .primitive = p,
                    .model = static_cast<std::int64_t>(mesh.bspModel.value_or(-1)),
                    .staticPvs = vised() && mesh.bspModel == 0 && !mesh.seenFromEverywhere};
        for (const scene::FaceRun& run : mesh.primitives[p].faces) {
          if (run.triangles == 0) continue;
          chunk.faces.push_back(run.face);
          const List& leaves = leavesOfFace_[run.face];
          if (chunk.staticPvs)
            chunk.leaves.insert(chunk.leaves.end(), leaves.begin(), leaves.end());
        }
        sortDistinct(chunk.faces);
        sortDistinct(chunk.leaves);
        chunks.push_back(std::move(chunk));
      }
    }
    return chunks;
  }

  void writeChunks(const std::vector<Chunk>& chunks) {
    json_.objects("chunks", chunks, [&](const Chunk& chunk, std::size_t index) {
      json_.field("index", index);
      json_.field("meshIndex", chunk.mesh);
      json_.field("primitiveIndex", chunk.primitive);
      json_.field("modelIndex", chunk.model);
      json_.field("staticPvs", chunk.staticPvs);
    });
    writeLists(json_, "chunkFace", chunks, &Chunk::faces);
    writeLeavesAndClusters("chunk", chunks, &Chunk::leaves);

    List covered(visibility_.wordCount());
    for (const Chunk& chunk : chunks) markClusters(chunk.leaves, covered);
    std::size_t count = 0;
    for (const std::uint32_t word : covered) count += std::popcount(word);
    // Every drawn face of the world is in a chunk, so the two are one number.
    json_.field("relevantClusterCount", count);
    json_.field("coveredClusterCount", count);
  }

  JsonWriter& json_;
  const importers::source::BspFaces& faces_;
  const bsp::Map& map_;
  bsp::Visibility visibility_;
  importers::source::LeafTree tree_;
  std::vector<List> leavesOfFace_;
};

}  // namespace

void writeVisibilitySidecar(JsonWriter& json, const importers::source::BspFaces& faces,
                            const scene::Scene& scene) {
  Sidecar sidecar(json, faces);
  json.object([&] { sidecar.write(scene); });
}

void writeVisibility(const Job& job, const Path& path) {
  job.sink().writeJson(path, [&](JsonWriter& json) {
    writeVisibilitySidecar(json, job.source().faces(), job.scene().scene);
  });
}

}  // namespace bsp_to_glb::output
