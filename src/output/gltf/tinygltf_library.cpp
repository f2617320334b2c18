// Debian has no static tinygltf, so it is compiled here from its header.
#include <fstream>  // which it uses even when told not to touch files

#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
