#pragma once

#include <cstddef>
#include <cstdint>

#include "bsp_to_glb/core/bytes.hpp"

// Every limit on what a file may claim. Each is above what real maps bring. docs/limits.md has the
// same table, and a test keeps the two alike.
namespace bsp_to_glb::limits {

/// A limit that grows with the data that is really there. Packing, and records that share their
/// data, let a small file describe a huge one; no fixed number tells that from a large real map.
struct Allowance {
  std::size_t base;
  std::size_t perUnit;

  constexpr std::size_t operator()(std::size_t units) const { return base + perUnit * units; }
};

// Files, and unpacking them. Maps shrink three to six times.
/// A BSP's offsets are signed 32-bit numbers. It also holds for a pipe, which may never end.
constexpr std::size_t kFileBytes = 2 * kGiB;
constexpr Allowance kUnpackedBytes{64 * kMiB, 100};
constexpr std::size_t kLumpBytes = 512 * kMiB;
constexpr Allowance kZipEntryBytes{256 * kMiB, 100};
/// LZMA, the stronger method, shrinks a run of zeros about 7,000 times.
constexpr Allowance kZipExpansionBytes{kMiB, 20'000};
constexpr Allowance kPakfileBytes{512 * kMiB, 100};
constexpr std::size_t kPakNameBytes = 2 * kKiB;
/// File systems refuse more, and would do so only once other files had been moved into place.
constexpr std::size_t kFileNameBytes = 255;
constexpr std::size_t kArchiveEntries = 1 << 20;
/// With `kArchiveEntries`, this keeps the sum of all sizes inside 64 bits.
constexpr std::uint64_t kGmaEntryBytes = 1024 * kGiB;
/// The largest retail archives hold about 150,000.
constexpr std::size_t kVpkEntries = 1 << 22;
constexpr std::size_t kVpkTreeBytes = 512 * kMiB;
constexpr std::size_t kVpkNameBytes = 4 * kKiB;

// Text.
constexpr std::size_t kNesting = 64;
constexpr std::size_t kKeyValuesKeys = 1 << 18;
constexpr std::size_t kGameInfoKeys = 16'384;
constexpr std::size_t kJsonBytes = 32 * kMiB;
constexpr std::size_t kGltfJsonBytes = 64 * kMiB;
constexpr std::size_t kMounts = 4096;
constexpr std::size_t kMountIdBytes = 128;
constexpr std::size_t kNameBytes = 1024;

// Compiled Source maps.
constexpr std::size_t kEntityLumpBytes = 64 * kMiB;
constexpr std::size_t kEntities = 262'144;
constexpr std::size_t kEntityKeys = 16'384;
constexpr std::size_t kMaterials = 65'536;
constexpr std::size_t kVertices = 16'000'000;
constexpr Allowance kFaceVertices{1 << 20, 2};
constexpr Allowance kPrimitiveIndices{1 << 20, 2};
constexpr std::size_t kIndicesPerCorner = 64;
constexpr std::size_t kTreeDepth = 8192;
constexpr std::size_t kTreeReferences = 1 << 24;
constexpr std::size_t kClusters = 65'536;
/// Run-length coding shrinks a set 128 times at most, so only sets that are shared exceed it.
constexpr Allowance kVisibilityBytes{16 * kMiB, 128};
constexpr std::size_t kDecals = 65'536;
constexpr std::size_t kOverlayFaces = 16'384;
constexpr std::size_t kOverlayVertices = 1 << 22;
constexpr std::size_t kDecalFragments = 2'000'000;
constexpr std::size_t kDecalSearchSteps = 1 << 29;
constexpr std::size_t kStaticProps = 1 << 18;
constexpr std::size_t kDetailProps = 1 << 19;
constexpr std::size_t kRopes = 1 << 15;

// Motion. A payload cart's track has a few hundred points.
constexpr std::size_t kPathPoints = 4096;
constexpr std::size_t kWaypoints = 1 << 21;
constexpr std::size_t kParentDepth = 64;
constexpr std::size_t kStartInputs = 1 << 16;
constexpr std::size_t kCameras = 256;
constexpr std::size_t kPropJoints = 1 << 16;
constexpr std::size_t kPropColliderTriangles = 1 << 23;

// Light.
/// Engines allow at most 1,024.
constexpr std::uint32_t kLuxelsPerSide = 4096;
constexpr Allowance kLuxels{1 << 24, 4};
/// 512 MiB of RGBA.
constexpr std::size_t kAtlasPixels = 1 << 27;
/// The light compiler keeps 16.
constexpr std::size_t kAmbientSamplesPerLeaf = 1024;
constexpr std::size_t kPropsTimesLights = 1 << 29;
/// 512 MiB of colours.
constexpr std::size_t kLitPropVertices = 1 << 26;

// Physics, for a whole lump or file.
constexpr std::size_t kPhysicsBytes = 256 * kMiB;
constexpr std::size_t kPhysicsModels = 65'536;
constexpr std::size_t kPhysicsSolids = 262'144;
constexpr std::size_t kPhysicsFaces = 4'000'000;
constexpr std::size_t kPhysicsTextBytes = 8 * kMiB;
constexpr std::size_t kPhysicsTextKeys = 1'000'000;
constexpr std::size_t kPhysicsTextNesting = 128;

// Materials and textures.
constexpr std::size_t kVmtBytes = 4 * kMiB;
constexpr std::size_t kVmtIncludes = 10;
/// Each patch copies them.
constexpr std::size_t kPatchedVmtKeys = 2048;
/// Each tint of a material holds a copy of its keys and values.
constexpr std::size_t kMaterialValueBytes = 128 * kMiB;
constexpr std::uint32_t kTextureSide = 16'384;
constexpr std::size_t kTextureBytes = 256 * kMiB;
constexpr Allowance kPackedImagePixels{1 << 24, 256};
constexpr std::size_t kVtfResources = 4096;
constexpr std::uint32_t kVtfMips = 32;
/// Of one file in version 2 of the texture package, which holds all of its images.
constexpr std::size_t kPackagedVtfFrames = 256;
constexpr std::size_t kPackagedVtfImages = 16'384;
constexpr std::size_t kPackagedVtfResources = 32;
/// Frames times slices. It keeps every sum of image sizes far inside 64 bits.
constexpr std::size_t kVtfLayers = 1 << 20;

// What a renderer is given. A map that has more is still converted.
constexpr std::uint32_t kTextureFrames = 64;
constexpr std::size_t kProxies = 256;
constexpr std::size_t kCubemaps = 2048;
constexpr std::size_t kCulledClusters = 16'384;

// Pictures and schematics.
constexpr std::uint32_t kPictureSide = 8192;
constexpr std::size_t kSchematicCells = 1 << 30;
constexpr std::size_t kSchematicSide = 32'767;
constexpr std::size_t kFilledSections = 1 << 17;
constexpr std::size_t kSectionVisits = 1 << 25;
/// Each start and each ladder may be followed through the whole height of the grid.
constexpr std::size_t kSchematicFittings = 4096;
constexpr std::size_t kBlockMapBytes = 1 * kMiB;
constexpr std::size_t kBlockRules = 2048;

// Baking light.
constexpr std::size_t kBakedLuxels = 1 << 25;
constexpr std::size_t kBakedLamps = 1 << 16;
constexpr std::size_t kShadowTriangles = 1 << 21;
constexpr std::size_t kTextureLightBytes = 4 * kMiB;

// The running game.
constexpr std::size_t kListedEntities = 1 << 22;
constexpr std::size_t kLinkedDoors = 2048;
constexpr std::size_t kPropSkins = 64;
constexpr std::size_t kPropSequences = 64;
constexpr std::size_t kManifestFiles = 1024;
/// Twelve minutes of stereo at 44.1 kHz.
constexpr std::size_t kSoundSamples = 1 << 26;
constexpr std::size_t kMapSoundSamples = 1 << 28;
constexpr std::size_t kSoundscapeRules = 1024;
constexpr std::size_t kCaptions = 1 << 17;
constexpr std::size_t kDmxValues = 1 << 21;
/// They are searched one by one. A particle system has about 40.
constexpr std::size_t kDmxAttributes = 1024;
constexpr std::size_t kParticleSystems = 4096;
constexpr std::size_t kParticleSteps = 64;
constexpr std::size_t kSheetFrames = 4096;
/// Each system holds a copy of its sheet.
constexpr std::size_t kMapSheetFrames = 1 << 20;

// Models.
constexpr std::size_t kModelVertices = 4'000'000;
constexpr std::size_t kModelIndices = 16'000'000;
constexpr std::size_t kModelStrips = 262'144;
constexpr std::size_t kModelPieces = 65'536;
constexpr std::size_t kModelTextures = 8192;
constexpr std::size_t kModelTextureFolders = 64;
constexpr std::size_t kModelBones = 1024;
constexpr std::size_t kModelIncludes = 256;
constexpr std::size_t kModelSequences = 65'536;
constexpr std::size_t kUnderlyingSequences = 64;
constexpr std::size_t kAnimationFrames = 65'536;
constexpr std::size_t kBonePoses = 1 << 24;
constexpr std::size_t kModelAttachments = 4096;
constexpr std::size_t kFlexVertices = 4'000'000;
constexpr std::size_t kMeshVariants = 262'144;
constexpr std::size_t kPackageRecords = 1 << 20;
constexpr std::size_t kPosedVertices = 1 << 22;
constexpr std::size_t kPlacedMeshes = 1 << 21;

// Brushes, and editors' files.
/// Strata's maps, the largest, end at 65,536.
constexpr double kEditorCoordinate = 1 << 20;
/// A real brush has had 362.
constexpr std::size_t kBrushSides = 1024;
/// The work of shaping a brush grows at least with the square of its sides.
constexpr Allowance kBrushSidePairs{1 << 26, 256};
constexpr std::size_t kEditorSides = 1 << 22;
constexpr std::size_t kEditorEntities = 1 << 20;
constexpr Allowance kEditorBytes{128 * kMiB, 16};
/// Hammer writes about 20 bytes for a key.
constexpr Allowance kVmfKeys{1 << 18, 100};
constexpr std::size_t kIncludeDepth = 32;
constexpr std::size_t kInclusions = 1 << 16;
constexpr std::size_t kInstanceVariables = 1024;
constexpr std::size_t kInstanceValueBytes = 64 * kKiB;
/// Quake 3's tools stop at 32.
constexpr std::uint32_t kPatchSide = 255;
constexpr std::size_t kCsgPieces = 1 << 14;
constexpr Allowance kCsgSteps{1 << 23, 512};

// Quake's formats.
/// Compilers stop at 64, or a few hundred when told not to split faces.
constexpr std::uint32_t kQuakeFaceCorners = 4096;
constexpr Allowance kQuakeCorners{1 << 20, 8};
/// Floats have no fractions left this far out.
constexpr float kQuakeCoordinate = 10'000'000;
constexpr std::uint32_t kQuakeTextureSide = 8192;
constexpr std::size_t kWads = 256;
/// Engines allow 256 frames, or 1,024 with a later protocol.
constexpr std::size_t kQuakeModelFrames = 2048;
constexpr std::size_t kQuakeFrameVertices = 1 << 23;
constexpr std::size_t kQuakeModelSkins = 256;
/// A real entity has a few dozen floors' triangles below it.
constexpr std::size_t kFloorTests = 1 << 26;
constexpr std::size_t kGoldSrcSequences = 4096;
/// A bone that stays still takes no bytes, however many frames there are.
constexpr Allowance kGoldSrcBonePoses{1 << 20, 8};
constexpr Allowance kLeafSidePairs{1 << 22, 2048};

}  // namespace bsp_to_glb::limits
