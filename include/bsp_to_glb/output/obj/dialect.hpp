#pragma once

namespace bsp_to_glb::output {

enum class ObjDialect {
  Standard,  // right-handed, with an MTL file and its images
  Unity,     // left-handed, with flat normals, the hidden layer, `useMtl` and no MTL file
};

}  // namespace bsp_to_glb::output
