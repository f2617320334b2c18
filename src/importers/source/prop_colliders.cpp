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
    level_.colliders.push_back(std::move(piece));
  }
}

}  // namespace bsp_to_glb::importers::source
