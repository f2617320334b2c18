#include "bsp_to_glb/geometry/editable_mesh.hpp"

#include <algorithm>
#include <utility>

namespace bsp_to_glb::geometry {
namespace {

/// The finished part of a border, which nothing needs to find again.
constexpr std::int32_t kDoneBorder = std::numeric_limits<std::int32_t>::min();

/// For each vertex. A compiled face may pass through one corner twice; a grid, which is larger,
/// does not.
std::vector<std::uint32_t> firstAtSamePlace(const std::vector<Vertex>& vertices) {
  constexpr std::uint32_t kReach = 64;
  std::vector<std::uint32_t> first(vertices.size());
  for (std::uint32_t i = 0; i < first.size(); ++i) {
    first[i] = i < kReach ? 0 : i;
    while (first[i] < i && vertices[first[i]].position != vertices[i].position) ++first[i];
  }
  return first;
}

}  // namespace

EditableMesh::EditableMesh(Mesh mesh, bool planar)
    : mesh_(std::move(mesh)), links_(mesh_.triangles.size()) {
  for (std::uint32_t index = 0; index < links_.size(); ++index) {
    links_[index].plane = planar ? 0 : index;
    links_[index].changed = true;
    changed_.push_back(index);
  }
  link();
  if (planar) unchecked_ = changed_;
}

/// Pairs each edge with its reverse. Compiled triangles may fold over each other; an edge that
/// more than two have is a border of each, so that all of them split it alike.
void EditableMesh::link() {
  struct HalfEdge {
    std::pair<std::uint32_t, std::uint32_t> ends;  // the lower first
    std::uint32_t triangle;
    int edge;
    auto operator<=>(const HalfEdge&) const = default;
  };
  const std::vector<std::uint32_t> places = firstAtSamePlace(mesh_.vertices);
  std::vector<HalfEdge> edges;
  edges.reserve(3 * links_.size());
  for (std::uint32_t triangle = 0; triangle < links_.size(); ++triangle) {
    for (int edge = 0; edge < 3; ++edge) {
      const View at = view(triangle, edge);
      edges.push_back({std::minmax(places[at.a], places[at.b]), triangle, edge});
    }
  }
  std::sort(edges.begin(), edges.end());
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const HalfEdge& one = edges[i];
    const HalfEdge& other = edges[std::min(i + 1, edges.size() - 1)];
    const View at = view(one.triangle, one.edge);
    const View next = view(other.triangle, other.edge);
    const bool crowded = (i > 0 && edges[i - 1].ends == one.ends) ||
                         (i + 2 < edges.size() && edges[i + 2].ends == one.ends);
    if (next.a == at.b && next.b == at.a && next.c != at.c && !crowded) {
      links_[one.triangle].across[one.edge] = static_cast<Across>(other.triangle);
      links_[other.triangle].across[other.edge] = static_cast<Across>(one.triangle);
      ++i;
    } else {
      links_[one.triangle].across[one.edge] = -1 - static_cast<Across>(borders_.size());
      borders_.push_back({at.a, at.b});
      borderOwners_.push_back(one.triangle);
    }
  }
}

EditableMesh::View EditableMesh::view(std::uint32_t triangle, int edge) const {
  const Triangle& corners = mesh_.triangles[triangle];
  const std::array<Across, 3>& across = links_[triangle].across;
  const int next = (edge + 1) % 3;
  const int last = (edge + 2) % 3;
  return {corners[edge], corners[next], corners[last], across[edge], across[next], across[last]};
}

/// -1 if the triangle has no such edge.
int EditableMesh::findEdge(std::uint32_t triangle, std::uint32_t from, std::uint32_t to) const {
  const Triangle& corners = mesh_.triangles[triangle];
  for (int edge = 0; edge < 3; ++edge) {
    if (corners[edge] == from && corners[(edge + 1) % 3] == to) return edge;
  }
  return -1;
}

std::uint32_t EditableMesh::addVertex(const Vertex& vertex) {
  mesh_.vertices.push_back(vertex);
  return static_cast<std::uint32_t>(mesh_.vertices.size() - 1);
}

EditableMesh::Across EditableMesh::addTriangle(std::uint32_t like) {
  mesh_.triangles.emplace_back();
  links_.push_back({{}, links_[like].plane});
  return static_cast<Across>(links_.size() - 1);
}

/// Also points the neighbours back at the triangle.
void EditableMesh::set(Across triangle, const Triangle& corners,
                       const std::array<Across, 3>& across) {
  mesh_.triangles[triangle] = corners;
  links_[triangle].across = across;
  for (int edge = 0; edge < 3; ++edge) {
    const Across other = across[edge];
    if (other >= 0) {
      const int back = findEdge(other, corners[(edge + 1) % 3], corners[edge]);
      if (back >= 0) links_[other].across[back] = triangle;
    } else if (other != kDoneBorder) {
      borderOwners_[-1 - other] = triangle;
    }
  }
  if (!std::exchange(links_[triangle].changed, true)) changed_.push_back(triangle);
  unchecked_.push_back(triangle);
}

void EditableMesh::splitBorder(std::size_t border, const Vertex& vertex) {
  const std::uint32_t triangle = borderOwners_[border];
  const std::array<Across, 3>& across = links_[triangle].across;
  const Across id = -1 - static_cast<Across>(border);
  const View at = view(triangle, across[0] == id ? 0 : across[1] == id ? 1 : 2);
  const std::uint32_t middle = addVertex(vertex);
  const Across added = addTriangle(triangle);
  const auto kept = static_cast<Across>(triangle);
  set(kept, {at.a, middle, at.c}, {kDoneBorder, added, at.ca});
  set(added, {middle, at.b, at.c}, {id, at.bc, kept});
}

void EditableMesh::splitEdge(std::uint32_t triangle, int edge, const Vertex& vertex) {
  const View near = view(triangle, edge);
  const View far = view(near.ab, findEdge(near.ab, near.b, near.a));
  if (far.c == near.c) return;  // two triangles back to back, in a mesh that folds over itself
  const std::uint32_t middle = addVertex(vertex);
  const auto nearA = static_cast<Across>(triangle);
  const Across nearB = addTriangle(triangle);
  const Across farB = near.ab;
  const Across farA = addTriangle(farB);
  set(nearA, {near.a, middle, near.c}, {farA, nearB, near.ca});
  set(nearB, {middle, near.b, near.c}, {farB, near.bc, nearA});
  set(farB, {near.b, middle, far.c}, {nearB, farA, far.ca});
  set(farA, {middle, near.a, far.c}, {nearA, far.bc, farB});
  flipUntilRound();
}

void EditableMesh::splitTriangle(std::uint32_t triangle, const Vertex& vertex) {
  const View at = view(triangle, 0);
  const std::uint32_t middle = addVertex(vertex);
  const auto first = static_cast<Across>(triangle);
  const Across second = addTriangle(triangle);
  const Across third = addTriangle(triangle);
  set(first, {at.a, at.b, middle}, {at.ab, second, third});
  set(second, {at.b, at.c, middle}, {at.bc, third, first});
  set(third, {at.c, at.a, middle}, {at.ca, first, second});
  flipUntilRound();
}

/// When the angles that face the shared edge add up to more than a half turn, and both triangles
/// would still face the same way.
bool EditableMesh::shouldFlip(const View& near, std::uint32_t far) const {
  const DVec2 a = mesh_.vertices[near.a].luxel;
  const DVec2 b = mesh_.vertices[near.b].luxel;
  const DVec2 c = mesh_.vertices[near.c].luxel;
  const DVec2 d = mesh_.vertices[far].luxel;
  const double side = cross(a - c, b - c) + cross(b - d, a - d) < 0 ? -1 : 1;
  const double sineC = side * cross(a - c, b - c);
  const double sineD = side * cross(b - d, a - d);
  constexpr double kMargin = 1e-6;
  return sineC * glm::dot(b - d, a - d) + glm::dot(a - c, b - c) * sineD < -kMargin &&
         side * cross(d - a, c - a) > kMargin && side * cross(c - b, d - b) > kMargin;
}

void EditableMesh::flipUntilRound() {
  // Exact arithmetic would end by itself, after this many at the worst.
  std::size_t flipsLeft = links_.size() * links_.size();
  while (!unchecked_.empty()) {
    const std::uint32_t triangle = unchecked_.back();
    unchecked_.pop_back();
    for (int edge = 0; edge < 3 && flipsLeft > 0; ++edge) {
      const View near = view(triangle, edge);
      if (near.ab < 0 || links_[near.ab].plane != links_[triangle].plane) continue;
      const View far = view(near.ab, findEdge(near.ab, near.b, near.a));
      if (!shouldFlip(near, far.c)) continue;
      const auto self = static_cast<Across>(triangle);
      set(self, {near.a, far.c, near.c}, {far.bc, near.ab, near.ca});
      set(near.ab, {near.b, near.c, far.c}, {near.bc, self, far.ca});
      --flipsLeft;
      break;
    }
  }
}

std::vector<std::uint32_t> EditableMesh::takeChanged() {
  flipUntilRound();
  for (const std::uint32_t triangle : changed_) links_[triangle].changed = false;
  return std::exchange(changed_, {});
}

}  // namespace bsp_to_glb::geometry
