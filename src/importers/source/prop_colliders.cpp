#include "bsp_to_glb/importers/source/prop_colliders.hpp"

#include <fmt/core.h>

#include "bsp_to_glb/importers/source_model/model_colliders.hpp"

namespace bsp_to_glb::importers::source {
namespace {

constexpr WarningKind kBadPropPhysics{"damagedPropPhysics",
                                      "props have a damaged .phy file, and so no collider"};

}  // namespace

const std::vector<level::Collider>& PropColliders::piecesOf(const assets::LoadedModel& model,
                                                            const Pose& pose) {
  const auto [found, isNew] = pieces_.try_emplace({&model, &pose});
  if (!isNew) return found->second;
  const std::string path = model.path.substr(0, model.path.rfind('.')) + ".phy";
  try {
    if (const assets::AssetFile* file = files_.open(path))
      found->second = modelColliders(phy::readPhy(file->content().bytes(), context_.pool).model,
                                     model.bones, pose);
  } catch (const Error& error) {
    context_.warnings.add(kBadPropPhysics, fmt::format("{} ({})", path, error.what()));
  }
  return found->second;
}

void PropColliders::addBody(const level::Node& node, const assets::LoadedModel& model,
                            const Pose& pose, game::PropSolidity solidity) {
  level::Collision& collision = level_.collision;
  Transform transform = node.placement.transform();
  if (solidity == game::PropSolidity::Box) {
    // It stays in line with the world's axes, so it is the cube from 0 to 1, stretched.
    const Box box = transform.bounds(model.model->hull);
    transform = Transform::fromAngles(box.min, Vec3(0), glm::max(box.size(), 0.1F));
  }
  const auto [found, isNew] =
      shapes_.try_emplace({&model, &pose, solidity}, collision.shapes.size());
  if (isNew) {
    std::vector<level::Collider>& pieces = collision.shapes.emplace_back();
    if (solidity == game::PropSolidity::Physics) pieces = piecesOf(model, pose);
    if (solidity == game::PropSolidity::OrientedBox)
      pieces = {level::boxCollider({}, model.model->hull)};
    if (solidity == game::PropSolidity::Box) pieces = {level::boxCollider({}, {Vec3(0), Vec3(1)})};
    for (level::Collider& piece : pieces) {
      triangles_.spend(piece.triangles.size());
      if (!node.model || node.model->materials.empty()) continue;
      if (const std::optional<std::size_t> material = node.model->materials.front())
        piece.surface = level_.materials[*material].surface();
    }
  }
  if (!collision.shapes[found->second].empty())
    collision.bodies.push_back(
        {.shape = found->second, .transform = transform, .entityIndex = node.source.entityIndex});
}

void PropColliders::add(const level::Node& node, const assets::LoadedModel& model, const Pose& pose,
                        game::PropSolidity solidity) {
  const Transform transform = node.placement.transform();
  std::vector<level::Collider> pieces;
  if (solidity == game::PropSolidity::Physics) pieces = piecesOf(model, pose);
  if (solidity == game::PropSolidity::OrientedBox)
    pieces = {level::boxCollider({}, model.model->hull)};
  for (level::Collider& piece : pieces) piece.move(transform);
  // This box stays in line with the world's axes, however the prop is turned.
  if (solidity == game::PropSolidity::Box)
    pieces = {level::boxCollider({}, transform.bounds(model.model->hull))};

  for (std::size_t index = 0; index < pieces.size(); ++index) {
    level::Collider& piece = pieces[index];
    triangles_.spend(piece.triangles.size());
    piece.name = fmt::format("{}_{}", node.name, index);
    piece.entityIndex = node.source.entityIndex;
    piece.staticProp = node.source.staticProp;
    piece.isOfProp = true;
    level_.colliders.push_back(std::move(piece));
  }
}

}  // namespace bsp_to_glb::importers::source
