# Writes the file INPUT as the C++ source OUTPUT. It is a list of numbers, because MSVC allows no
# string of this length.
file(READ "${INPUT}" digits HEX)
string(STRIP "${digits}" digits)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
file(WRITE "${OUTPUT}" "#include \"bsp_to_glb/output/page/player_script.hpp\"

std::string_view bsp_to_glb::output::playerScript() {
  static const unsigned char kBytes[] = {${bytes}0};
  return {reinterpret_cast<const char*>(kBytes), sizeof kBytes - 1};
}
")
