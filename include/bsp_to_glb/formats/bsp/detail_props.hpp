#pragma once

#include "bsp_to_glb/formats/bsp/bsp_file.hpp"

namespace bsp_to_glb::bsp {

struct DetailSprite {
  Vec2 upperLeft;  // rightward and upward from the prop's origin
  Vec2 lowerRight;
  Vec2 uvUpperLeft;
  Vec2 uvLowerRight;
};

/// Grass and the like, which the compiler scatters over surfaces.
struct DetailProp {
  enum class Shape : std::uint8_t { Model, Sprite, Cross, Triangle };
  Vec3 origin;
  Vec3 angles;
  Shape shape;
  std::uint16_t index;  // into the models or the sprites
  bool facesCamera;
  Vec3 light;
  float scale;
};

/// Indices are checked, and numbers are finite.
struct DetailProps {
  std::vector<std::string> models;
  std::vector<DetailSprite> sprites;
  std::vector<DetailProp> props;
};

DetailProps decodeDetailProps(const GameLump& lump);

}  // namespace bsp_to_glb::bsp
