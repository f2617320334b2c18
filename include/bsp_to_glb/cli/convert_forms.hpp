#pragma once

#include "bsp_to_glb/cli/convert_arguments.hpp"
#include "bsp_to_glb/convert/campaign/campaign.hpp"

namespace bsp_to_glb::cli {

// A conversion has three forms. A bare map is for people, `--bsp MAP` is for pipelines, and
// `--out-dir` or `--list` makes a campaign of either.

convert::Preset presetOf(const ConvertArguments& arguments);

/// The flags choose the preset, and then change its defaults.
void applyOverPreset(const Flags& flags, ConvertArguments& arguments);

bool isCampaign(const ConvertArguments& arguments);

/// Each throws a `Usage` error if the flags do not go together.
convert::Request singleRequest(const ConvertArguments& arguments,
                               const std::vector<GivenFlag>& given);
convert::CampaignRequest campaignRequest(const ConvertArguments& arguments,
                                         const std::vector<GivenFlag>& given);

/// What `--kinds` names. Throws a `Usage` error for any other word.
convert::Subjects subjectsOf(const ConvertArguments& arguments);

/// The positional inputs, then that of `--bsp`.
std::vector<Path> inputsOf(const ConvertArguments& arguments);

}  // namespace bsp_to_glb::cli
