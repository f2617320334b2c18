#include "builders/map_tree.hpp"

#include <algorithm>
#include <set>

namespace bsp_to_glb::test {
namespace {

struct Item {
  std::size_t index;
  Box bounds;
};

/// A part of space, and what reaches into it.
struct Region {
  Box bounds;
  std::vector<Item> cells;
  std::vector<Item> faces;
  std::vector<Item> brushes;
};

struct Cut {
  int axis;
  float at;
};

std::vector<Item> itemsOnSide(const std::vector<Item>& items, const Cut& cut, bool front) {
  std::vector<Item> kept;
  std::copy_if(items.begin(), items.end(), std::back_inserter(kept), [&](const Item& item) {
    return front ? item.bounds.max[cut.axis] > cut.at : item.bounds.min[cut.axis] < cut.at;
  });
  return kept;
}

Region sideOf(const Region& region, const Cut& cut, bool front) {
  Box bounds = region.bounds;
  (front ? bounds.min : bounds.max)[cut.axis] = cut.at;
  return {bounds, itemsOnSide(region.cells, cut, front), itemsOnSide(region.faces, cut, front),
          itemsOnSide(region.brushes, cut, front)};
}

/// The cell wall that splits the fewest cells and leaves the best balance, if any is inside.
std::optional<Cut> bestCut(const Region& region) {
  constexpr int kSplitCost = 16;
  std::optional<Cut> best;
  int bestCost = std::numeric_limits<int>::max();
  for (int axis = 0; axis < 3; ++axis) {
    std::set<float> walls;
    for (const Item& cell : region.cells)
      walls.insert({cell.bounds.min[axis], cell.bounds.max[axis]});
    for (const float at : walls) {
      if (at <= region.bounds.min[axis] || at >= region.bounds.max[axis]) continue;
      int front = 0;
      int back = 0;
      for (const Item& cell : region.cells) {
        front += cell.bounds.max[axis] > at ? 1 : 0;
        back += cell.bounds.min[axis] < at ? 1 : 0;
      }
      const int cost = (front + back) * kSplitCost + std::abs(front - back);
      if (cost >= bestCost) continue;
      bestCost = cost;
      best = Cut{axis, at};
    }
  }
  return best;
}

std::int32_t addLeaf(MapTree& tree, const Region& region, MapTree::Leaf leaf) {
  leaf.bounds = region.bounds;
  for (const Item& face : region.faces) leaf.faces.push_back(face.index);
  for (const Item& brush : region.brushes) leaf.brushes.push_back(brush.index);
  tree.leaves.push_back(std::move(leaf));
  return -static_cast<std::int32_t>(tree.leaves.size());
}

std::int32_t addSubtree(MapTree& tree, const std::vector<MapCell>& cells, Region region) {
  if (region.cells.empty()) {
    region.faces.clear();
    return addLeaf(tree, region, {});
  }
  const std::optional<Cut> cut = bestCut(region);
  if (!cut) {
    const std::size_t cluster = region.cells.front().index;
    const MapCell& cell = cells[cluster];
    return addLeaf(tree, region,
                   {.contents = cell.contents,
                    .cluster = static_cast<std::int32_t>(cluster),
                    .area = cell.area,
                    .flags = cell.leafFlags});
  }
  const std::size_t node = tree.nodes.size();
  Plane plane{Vec3(0), cut->at};
  plane.normal[cut->axis] = 1;
  tree.nodes.push_back({plane, {}, region.bounds});
  for (const int side : {0, 1}) {
    const std::int32_t child = addSubtree(tree, cells, sideOf(region, *cut, side == 0));
    tree.nodes[node].children[side] = child;
  }
  return static_cast<std::int32_t>(node);
}

void include(Box& box, const Box& other) {
  box.add(other.min);
  box.add(other.max);
}

Box boundsOf(const MapFace& face) {
  Box bounds;
  for (const Vec3& corner : face.corners) bounds.add(corner);
  if (!face.displacement) return bounds;
  const Box flat = bounds;
  for (const Vec3& offset : face.displacement->offsets) {
    include(bounds, {flat.min + offset, flat.max + offset});
  }
  return bounds;
}

Region regionOf(const MapBuilder& map, const MapModel& model, const MapModel& next) {
  Region region;
  for (std::size_t index = model.firstFace; index < next.firstFace; ++index) {
    const MapFace& face = map.faces[index];
    const Box bounds = boundsOf(face);
    include(region.bounds, bounds);
    // A face belongs to the leaves in front of it. Leaves never list displacements.
    const Vec3 lift = face.plane.normal * 0.25F;
    if (!face.displacement) region.faces.push_back({index, {bounds.min + lift, bounds.max + lift}});
  }
  for (std::size_t index = model.firstBrush; index < next.firstBrush; ++index) {
    include(region.bounds, map.brushes[index].bounds);
    region.brushes.push_back({index, map.brushes[index].bounds});
  }
  if (region.bounds.empty()) region.bounds.add(Vec3(0));
  return region;
}

void addWorld(MapTree& tree, std::vector<MapCell> cells, Region region) {
  constexpr float kHeadroom = 1024;
  if (cells.empty()) cells.push_back({.bounds = region.bounds.grown(kHeadroom)});
  for (std::size_t index = 0; index < cells.size(); ++index) {
    include(region.bounds, cells[index].bounds);
    region.cells.push_back({index, cells[index].bounds});
  }
  region.bounds = region.bounds.grown(8);
  addSubtree(tree, cells, std::move(region));
}

void addBrushModel(MapTree& tree, const Region& region) {
  const std::int32_t above = addLeaf(tree, {region.bounds}, {.contents = 0});
  const std::int32_t below = addLeaf(tree, region, {});
  tree.nodes.push_back({{Vec3(0, 0, 1), region.bounds.max.z}, {above, below}, region.bounds});
}

}  // namespace

MapTree::MapTree(const MapBuilder& map) {
  // Leaf 0 is solid and belongs to no tree, as in compiled maps.
  leaves.push_back({.bounds = {Vec3(0), Vec3(0)}});
  for (std::size_t index = 0; index < map.models.size(); ++index) {
    const MapModel& model = map.models[index];
    const MapModel next = index + 1 < map.models.size()
                              ? map.models[index + 1]
                              : MapModel{map.faces.size(), map.brushes.size()};
    Region region = regionOf(map, model, next);
    models.push_back(
        {region.bounds, nodes.size(), model.firstFace, next.firstFace - model.firstFace});
    if (index == 0) {
      addWorld(*this, map.cells, std::move(region));
    } else {
      addBrushModel(*this, region);
    }
  }
}

std::size_t MapTree::leafAt(const Vec3& point) const {
  std::int32_t child = 0;
  while (child >= 0) child = nodes[child].children[nodes[child].plane.heightOf(point) < 0 ? 1 : 0];
  return -1 - child;
}

}  // namespace bsp_to_glb::test
