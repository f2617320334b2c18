#include "bsp_to_glb/formats/vmf/vmf.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <numeric>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/sorted.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/keyvalues/keyvalues.hpp"
#include "bsp_to_glb/formats/map/tokens.hpp"
#include "bsp_to_glb/formats/vmf/instance.hpp"

namespace bsp_to_glb::vmf {
namespace {

using keyvalues::Node;

constexpr WarningKind kBadDisplacements{
    "badDisplacements", "displacements have a power other than 2 to 4, and were left flat"};

bool isBlock(const Node& node, std::string_view name) {
  return node.isBlock && equalsNoCase(node.key, name);
}

/// Fills `numbers` from text such as "(0 0 1) (2 0 1)" or "[1 0 0 8] 0.25", and returns how many
/// there were. As in the compiler, "187,5" is 187, and a word is 0.
std::size_t readNumbers(std::string_view text, std::span<double> numbers) {
  const auto isGap = [](char c) {
    return c <= ' ' || c == '(' || c == ')' || c == '[' || c == ']';
  };
  const char* const end = text.data() + text.size();
  const char* at = std::find_if_not(text.data(), end, isGap);
  std::size_t count = 0;
  for (; at != end && count < numbers.size(); ++count) {
    double number = 0;
    at = std::from_chars(*at == '+' ? at + 1 : at, end, number).ptr;
    numbers[count] = std::abs(number) < 1e30 ? number : 0;
    at = std::find_if_not(std::find_if(at, end, isGap), end, isGap);
  }
  return count;
}

DVec3 readVector(std::string_view text) {
  std::array<double, 3> n{};
  readNumbers(text, n);
  return {n[0], n[1], n[2]};
}

HalfSpace readPlane(std::string_view text) {
  std::array<double, 9> n{};
  if (readNumbers(text, n) < n.size()) return {};
  return editor::planeThrough({{{n[0], n[1], n[2]}, {n[3], n[4], n[5]}, {n[6], n[7], n[8]}}});
}

std::optional<glm::dvec4> readAxis(std::string_view text) {
  std::array<double, 5> n{};
  if (readNumbers(text, n) < 4) return std::nullopt;
  return glm::dvec4(DVec3(n[0], n[1], n[2]) / (n[4] != 0 ? n[4] : 1), n[3]);
}

/// The numbers of the keys `row0`, `row1`..., with zeros for what is left out.
std::vector<double> readRows(const Node* block, std::size_t rows, std::size_t perRow) {
  std::vector<double> numbers(rows * perRow);
  if (block == nullptr) return numbers;
  for (const Node& row : block->children()) {
    const int index = startsWithNoCase(row.key, "row") ? leadingInt(row.key.substr(3)) : -1;
    if (index < 0 || static_cast<std::size_t>(index) >= rows) continue;
    readNumbers(row.value, std::span(numbers).subspan(index * perRow, perRow));
  }
  return numbers;
}

editor::Displacement readDisplacement(const Node& info, int power, const editor::Placement& place) {
  const std::size_t rows = (std::size_t{1} << power) + 1;
  const std::vector<double> normals = readRows(info.block("normals"), rows, 3 * rows);
  const std::vector<double> offsets = readRows(info.block("offsets"), rows, 3 * rows);
  const std::vector<double> distances = readRows(info.block("distances"), rows, rows);
  const std::vector<double> alphas = readRows(info.block("alphas"), rows, rows);
  const auto bounded = [](const DVec3& v) {
    return Vec3(glm::clamp(v, -limits::kEditorCoordinate, limits::kEditorCoordinate));
  };
  editor::Displacement displacement{
      .power = power,
      .start = bounded(place.point(readVector(info.text("startposition").value_or(""))))};
  for (std::size_t i = 0; i < rows * rows; ++i) {
    const DVec3 normal(normals[3 * i], normals[3 * i + 1], normals[3 * i + 2]);
    const DVec3 offset(offsets[3 * i], offsets[3 * i + 1], offsets[3 * i + 2]);
    displacement.offsets.push_back(bounded(place.vector(normal * distances[i] + offset)));
    displacement.alphas.push_back(static_cast<float>(std::clamp(alphas[i], 0.0, 255.0)));
  }
  return displacement;
}

std::string_view editorText(const Node& object, std::string_view key) {
  const Node* editor = object.block("editor");
  return editor != nullptr ? editor->text(key).value_or("") : "";
}

/// An entity's own keys, then its connections.
std::vector<KeyValue> readPairs(const Node& entity, std::deque<std::string>& storage) {
  const auto unescaped = [&](std::string_view value) -> std::string_view {
    if (value.find('"') == std::string_view::npos) return value;
    std::string& plain = storage.emplace_back();
    for (const char c : value) {
      if (c == '"') plain.pop_back();
      plain += c;
    }
    return plain;
  };
  std::vector<KeyValue> pairs;
  const auto addValuesOf = [&](const Node& block) {
    for (const Node& node : block.children()) {
      if (!node.isBlock) pairs.push_back({node.key, unescaped(node.value)});
    }
  };
  addValuesOf(entity);
  for (const Node& node : entity.children()) {
    if (isBlock(node, "connections")) addValuesOf(node);
  }
  return pairs;
}

/// The compiler numbers instances level by level: first the map's own, then those inside them. We
/// read each where it stands, so the numbers of inner ones are right only in a second reading.
class InstanceNumbers {
 public:
  std::uint32_t next(std::size_t depth) {
    seen_.resize(std::max(seen_.size(), depth + 1));
    totals_.resize(std::max(totals_.size(), depth));
    return std::accumulate(totals_.begin(), totals_.begin() + static_cast<std::ptrdiff_t>(depth),
                           0U) +
           ++seen_[depth];
  }
  bool hasInnerInstances() const { return seen_.size() > 1; }
  void startAgain() { totals_ = std::exchange(seen_, {}); }

 private:
  // By depth.
  std::vector<std::uint32_t> seen_;
  std::vector<std::uint32_t> totals_;
};

/// Reads one file: the map, or one placement of an instance.
class FileReader {
 public:
  /// `group` is the visgroup of the instance.
  FileReader(editor::MapCollector& collector, InstanceNumbers& numbers,
             const Instance* instance = nullptr, std::uint32_t group = 0, std::size_t depth = 0)
      : collector_(collector),
        numbers_(numbers),
        instance_(instance),
        group_(group),
        depth_(depth) {}

  void read(std::string_view text) {
    const keyvalues::Document document(text, {limits::kVmfKeys(text.size() / kKiB)},
                                       keyvalues::EscapedQuotes::WithinLines);
    if (!document.flaw().empty()) fail("{}", document.flaw());
    const Node& root = document.root();
    // Time goes by the keys, so text that is denser than Hammer's counts as that much longer.
    constexpr std::size_t kHammerBytesPerKey = 20;
    collector_.charge(std::max(kHammerBytesPerKey * root.descendants, text.size()) - text.size());
    if (const Node* visgroups = root.block("visgroups")) readVisgroups(*visgroups);
    const Node* world = root.block("world");
    if (instance_ == nullptr) addWorldEntity(world);
    for (const Node& node : root.children()) {
      if (!isBlock(node, "world")) continue;
      readGroups(node);
      readSolids(node, 0, group_);
    }
    for (const Node& node : root.children()) {
      if (isBlock(node, "entity")) readEntity(node);
    }
    addOverlays();
  }

 private:
  void addWorldEntity(const Node* world) {
    std::deque<std::string> storage;
    std::vector<KeyValue> pairs =
        world != nullptr ? readPairs(*world, storage) : std::vector<KeyValue>();
    if (!Entity{pairs}.first("classname")) pairs.push_back({"classname", "worldspawn"});
    collector_.addEntity(pairs);
  }

  void readVisgroups(const Node& parent) {
    for (const Node& node : parent.children()) {
      if (!isBlock(node, "visgroup")) continue;
      visgroups_[node.text("visgroupid").value_or("?")] =
          collector_.group(node.text("name").value_or(""));
      readVisgroups(node);
    }
  }

  void readGroups(const Node& world) {
    for (const Node& node : world.children()) {
      if (isBlock(node, "group")) groups_[node.text("id").value_or("?")] = &node;
    }
  }

  /// The object's first visgroup, or that of the nearest group around it.
  std::uint32_t visgroupOf(const Node& object, std::uint32_t fallback) const {
    const Node* member = &object;
    for (std::size_t depth = 0; depth < limits::kNesting; ++depth) {
      const auto visgroup = visgroups_.find(editorText(*member, "visgroupid"));
      if (visgroup != visgroups_.end()) return visgroup->second;
      const auto group = groups_.find(editorText(*member, "groupid"));
      if (group == groups_.end()) break;
      member = group->second;
    }
    return fallback;
  }

  void readEntity(const Node& node) {
    std::deque<std::string> storage;
    std::vector<KeyValue> pairs = readPairs(node, storage);
    const std::uint32_t index = collector_.nextEntity();
    const std::uint32_t group = visgroupOf(node, group_);
    if (instance_ != nullptr) instance_->rename(pairs, storage);
    std::vector<KeyValue> placed = pairs;
    if (instance_ != nullptr) instance_->place(placed, node.block("solid") != nullptr, storage);
    collector_.addEntity(placed);
    readSolids(node, index, group);

    const Entity entity{pairs};
    if (entity.isA("info_overlay")) overlays_.emplace_back(index, node.text("sides").value_or(""));
    if (!entity.isA("func_instance") || entity.text("file").empty()) return;
    collector_.include(entity.text("file"), [&](const editor::SourceFile& file) {
      const Instance inner(entity, instance_, numbers_.next(depth_));
      FileReader(collector_, numbers_, &inner, group, depth_ + 1).read(file.text.text());
    });
  }

  void readSolids(const Node& owner, std::uint32_t entity, std::uint32_t group) {
    for (const Node& solid : owner.children()) {
      if (!isBlock(solid, "solid")) continue;
      editor::Brush brush{
          {.entity = entity, .group = visgroupOf(solid, group), .line = solid.line}};
      brush.firstSide = static_cast<std::uint32_t>(collector_.map().sides.size());
      if (const std::string_view colour = editorText(solid, "color"); !colour.empty()) {
        brush.colour = glm::clamp(readVector(colour) / 255.0, 0.0, 1.0);
      }
      for (const Node& side : solid.children()) {
        if (isBlock(side, "side")) readSide(side);
      }
      collector_.addBrush(brush);
    }
  }

  void readSide(const Node& node) {
    collector_.charge(sizeof(editor::Side));
    editor::Side side{.plane = readPlane(node.text("plane").value_or(""))};
    const auto u = readAxis(node.text("uaxis").value_or(""));
    const auto v = readAxis(node.text("vaxis").value_or(""));
    side.axes = u && v ? editor::TextureAxes{*u, *v} : editor::axialProjection(side.plane.normal);
    side.texture = collector_.texture(node.text("material").value_or(""));
    if (const float size = leadingFloat(node.text("lightmapscale").value_or("")); size >= 1)
      side.luxelSize = size;
    side.smoothingGroups = leadingInt(node.text("smoothing_groups").value_or(""));
    if (instance_ != nullptr) instance_->placement().move(side);
    if (const Node* info = node.block("dispinfo")) side.displacement = addDisplacement(*info);
    sideIds_.emplace_back(leadingInt(node.text("id").value_or("")), collector_.map().sides.size());
    collector_.map().sides.push_back(side);
  }

  void addOverlays() {
    if (!overlays_.empty()) std::sort(sideIds_.begin(), sideIds_.end());
    for (const auto& [entity, ids] : overlays_) {
      editor::Overlay overlay{entity};
      for (const std::string_view word : words(ids)) {
        const std::int32_t id = leadingInt(word);
        const auto side = std::lower_bound(sideIds_.begin(), sideIds_.end(), std::pair(id, 0U));
        if (side != sideIds_.end() && side->first == id) overlay.sides.push_back(side->second);
      }
      sortDistinct(overlay.sides);
      collector_.map().overlays.push_back(std::move(overlay));
    }
  }

  std::optional<std::uint32_t> addDisplacement(const Node& info) {
    const int power = leadingInt(info.text("power").value_or(""));
    if (power < 2 || power > 4) {
      collector_.warn(kBadDisplacements, info.line);
      return std::nullopt;
    }
    std::vector<editor::Displacement>& all = collector_.map().displacements;
    all.push_back(readDisplacement(
        info, power, instance_ != nullptr ? instance_->placement() : editor::Placement()));
    constexpr std::int32_t kNoHullCollision = 0x4;
    all.back().stopsPlayers = (leadingInt(info.text("flags").value_or("")) & kNoHullCollision) == 0;
    collector_.charge(all.back().offsets.size() * sizeof(Vec4));
    return static_cast<std::uint32_t>(all.size() - 1);
  }

  editor::MapCollector& collector_;
  InstanceNumbers& numbers_;
  const Instance* instance_;
  std::uint32_t group_;
  std::size_t depth_;
  // By the ids of this file.
  std::map<std::string_view, std::uint32_t> visgroups_;
  std::map<std::string_view, const Node*> groups_;
  std::vector<std::pair<std::int32_t, std::uint32_t>> sideIds_;
  /// Each one's entity, and its list of side ids.
  std::vector<std::pair<std::uint32_t, std::string_view>> overlays_;
};

}  // namespace

bool looksLikeVmf(std::string_view text) {
  constexpr std::array<std::string_view, 8> kBlocks{"versioninfo", "visgroups", "viewsettings",
                                                    "world",       "entity",    "hidden",
                                                    "cameras",     "cordons"};
  map::Tokens tokens(text);
  const std::string_view first = tokens.word();
  return tokens.peek() == '{' &&
         std::any_of(kBlocks.begin(), kBlocks.end(),
                     [&](std::string_view block) { return equalsNoCase(first, block); });
}

editor::EditorMap read(const editor::SourceFile& file, const editor::FileLoader& loader,
                       Warnings& warnings) {
  InstanceNumbers numbers;
  const auto readAll = [&] {
    editor::MapCollector collector(file, loader, warnings);
    FileReader(collector, numbers).read(file.text.text());
    return collector.finish();
  };
  editor::EditorMap map = readAll();
  if (!numbers.hasInnerInstances()) return map;
  map = {};
  numbers.startAgain();
  return readAll();
}

}  // namespace bsp_to_glb::vmf
