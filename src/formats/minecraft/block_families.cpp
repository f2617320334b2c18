// The names and properties are those that PrismarineJS's minecraft-data 3.67 (MIT) lists.
#include "bsp_to_glb/formats/minecraft/block_states.hpp"

namespace bsp_to_glb::minecraft {
namespace {

constexpr BlockFamily kBlockFamilies[]{
    {"",
     "acacia_planks air allium amethyst_block ancient_debris andesite azalea azure_bluet "
     "bamboo_mosaic bamboo_planks bamboo_sapling barrier beacon bedrock birch_planks black_carpet "
     "black_concrete black_concrete_powder black_stained_glass black_terracotta black_wool "
     "blackstone blue_carpet blue_concrete blue_concrete_powder blue_ice blue_orchid "
     "blue_stained_glass blue_terracotta blue_wool bookshelf brain_coral_block bricks brown_carpet "
     "brown_concrete brown_concrete_powder brown_mushroom brown_stained_glass brown_terracotta "
     "brown_wool bubble_coral_block budding_amethyst calcite cartography_table cauldron cave_air "
     "cherry_planks chiseled_deepslate chiseled_nether_bricks chiseled_polished_blackstone "
     "chiseled_quartz_block chiseled_red_sandstone chiseled_sandstone chiseled_stone_bricks clay "
     "coal_block coal_ore coarse_dirt cobbled_deepslate cobblestone cobweb copper_block copper_ore "
     "cornflower cracked_deepslate_bricks cracked_deepslate_tiles cracked_nether_bricks "
     "cracked_polished_blackstone_bricks cracked_stone_bricks crafting_table crimson_fungus "
     "crimson_nylium crimson_planks crimson_roots crying_obsidian cut_copper cut_red_sandstone "
     "cut_sandstone cyan_carpet cyan_concrete cyan_concrete_powder cyan_stained_glass "
     "cyan_terracotta cyan_wool dandelion dark_oak_planks dark_prismarine dead_brain_coral_block "
     "dead_bubble_coral_block dead_bush dead_fire_coral_block dead_horn_coral_block "
     "dead_tube_coral_block deepslate_bricks deepslate_coal_ore deepslate_copper_ore "
     "deepslate_diamond_ore deepslate_emerald_ore deepslate_gold_ore deepslate_iron_ore "
     "deepslate_lapis_ore deepslate_tiles diamond_block diamond_ore diorite dirt dirt_path "
     "dragon_egg dried_kelp_block dripstone_block emerald_block emerald_ore enchanting_table "
     "end_gateway end_portal end_stone end_stone_bricks exposed_copper exposed_cut_copper fern "
     "fire_coral_block fletching_table flower_pot flowering_azalea frogspawn gilded_blackstone "
     "glass glowstone gold_block gold_ore granite grass gravel gray_carpet gray_concrete "
     "gray_concrete_powder gray_stained_glass gray_terracotta gray_wool green_carpet "
     "green_concrete green_concrete_powder green_stained_glass green_terracotta green_wool "
     "honey_block honeycomb_block horn_coral_block ice infested_chiseled_stone_bricks "
     "infested_cobblestone infested_cracked_stone_bricks infested_mossy_stone_bricks "
     "infested_stone infested_stone_bricks iron_block iron_ore jungle_planks kelp_plant "
     "lapis_block lapis_ore lava_cauldron light_blue_carpet light_blue_concrete "
     "light_blue_concrete_powder light_blue_stained_glass light_blue_terracotta light_blue_wool "
     "light_gray_carpet light_gray_concrete light_gray_concrete_powder light_gray_stained_glass "
     "light_gray_terracotta light_gray_wool lily_of_the_valley lily_pad lime_carpet lime_concrete "
     "lime_concrete_powder lime_stained_glass lime_terracotta lime_wool lodestone magenta_carpet "
     "magenta_concrete magenta_concrete_powder magenta_stained_glass magenta_terracotta "
     "magenta_wool magma_block mangrove_planks melon moss_block moss_carpet mossy_cobblestone "
     "mossy_stone_bricks mud mud_bricks nether_bricks nether_gold_ore nether_quartz_ore "
     "nether_sprouts nether_wart_block netherite_block netherrack oak_planks obsidian "
     "orange_carpet orange_concrete orange_concrete_powder orange_stained_glass orange_terracotta "
     "orange_tulip orange_wool oxeye_daisy oxidized_copper oxidized_cut_copper packed_ice "
     "packed_mud pink_carpet pink_concrete pink_concrete_powder pink_stained_glass pink_terracotta "
     "pink_tulip pink_wool polished_andesite polished_blackstone polished_blackstone_bricks "
     "polished_deepslate polished_diorite polished_granite poppy potted_acacia_sapling "
     "potted_allium potted_azalea_bush potted_azure_bluet potted_bamboo potted_birch_sapling "
     "potted_blue_orchid potted_brown_mushroom potted_cactus potted_cherry_sapling "
     "potted_cornflower potted_crimson_fungus potted_crimson_roots potted_dandelion "
     "potted_dark_oak_sapling potted_dead_bush potted_fern potted_flowering_azalea_bush "
     "potted_jungle_sapling potted_lily_of_the_valley potted_mangrove_propagule potted_oak_sapling "
     "potted_orange_tulip potted_oxeye_daisy potted_pink_tulip potted_poppy potted_red_mushroom "
     "potted_red_tulip potted_spruce_sapling potted_torchflower potted_warped_fungus "
     "potted_warped_roots potted_white_tulip potted_wither_rose powder_snow prismarine "
     "prismarine_bricks pumpkin purple_carpet purple_concrete purple_concrete_powder "
     "purple_stained_glass purple_terracotta purple_wool purpur_block quartz_block quartz_bricks "
     "raw_copper_block raw_gold_block raw_iron_block red_carpet red_concrete red_concrete_powder "
     "red_mushroom red_nether_bricks red_sand red_sandstone red_stained_glass red_terracotta "
     "red_tulip red_wool redstone_block reinforced_deepslate rooted_dirt sand sandstone sculk "
     "sea_lantern seagrass shroomlight slime_block smithing_table smooth_basalt smooth_quartz "
     "smooth_red_sandstone smooth_sandstone smooth_stone snow_block soul_fire soul_sand soul_soil "
     "soul_torch spawner sponge spore_blossom spruce_planks stone stone_bricks structure_void "
     "terracotta tinted_glass torch torchflower tube_coral_block tuff twisting_vines_plant "
     "void_air warped_fungus warped_nylium warped_planks warped_roots warped_wart_block "
     "waxed_copper_block waxed_cut_copper waxed_exposed_copper waxed_exposed_cut_copper "
     "waxed_oxidized_copper waxed_oxidized_cut_copper waxed_weathered_copper "
     "waxed_weathered_cut_copper weathered_copper weathered_cut_copper weeping_vines_plant "
     "wet_sponge white_carpet white_concrete white_concrete_powder white_stained_glass "
     "white_terracotta white_tulip white_wool wither_rose yellow_carpet yellow_concrete "
     "yellow_concrete_powder yellow_stained_glass yellow_terracotta yellow_wool"},
    {"snowy=false|true", "grass_block mycelium podzol"},
    {"stage=0|1",
     "acacia_sapling birch_sapling cherry_sapling dark_oak_sapling jungle_sapling oak_sapling "
     "spruce_sapling"},
    {"age=0|1|2|3|4 hanging=false|true stage=0|1 waterlogged=false|true", "mangrove_propagule"},
    {"level=0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15", "lava water"},
    {"dusted=0|1|2|3", "suspicious_gravel suspicious_sand"},
    {"axis=y|x|z",
     "acacia_log acacia_wood bamboo_block basalt birch_log birch_wood bone_block cherry_log "
     "cherry_wood crimson_hyphae crimson_stem dark_oak_log dark_oak_wood deepslate hay_block "
     "infested_deepslate jungle_log jungle_wood mangrove_log mangrove_wood muddy_mangrove_roots "
     "oak_log oak_wood ochre_froglight pearlescent_froglight polished_basalt purpur_pillar "
     "quartz_pillar spruce_log spruce_wood stripped_acacia_log stripped_acacia_wood "
     "stripped_bamboo_block stripped_birch_log stripped_birch_wood stripped_cherry_log "
     "stripped_cherry_wood stripped_crimson_hyphae stripped_crimson_stem stripped_dark_oak_log "
     "stripped_dark_oak_wood stripped_jungle_log stripped_jungle_wood stripped_mangrove_log "
     "stripped_mangrove_wood stripped_oak_log stripped_oak_wood stripped_spruce_log "
     "stripped_spruce_wood stripped_warped_hyphae stripped_warped_stem verdant_froglight "
     "warped_hyphae warped_stem"},
    {"waterlogged=false|true", "hanging_roots mangrove_roots"},
    {"distance=7|1|2|3|4|5|6 persistent=false|true waterlogged=false|true",
     "acacia_leaves azalea_leaves birch_leaves cherry_leaves dark_oak_leaves "
     "flowering_azalea_leaves jungle_leaves mangrove_leaves oak_leaves spruce_leaves"},
    {"facing=north|east|south|west|up|down triggered=false|true", "dispenser dropper"},
    {"instrument=harp|basedrum|snare|hat|bass|flute|bell|guitar|chime|xylophone|iron_xylophone|cow_"
     "bell|didgeridoo|bit|banjo|pling|zombie|skeleton|creeper|dragon|wither_skeleton|piglin|custom_"
     "head note=0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15|16|17|18|19|20|21|22|23|24 "
     "powered=false|true",
     "note_block"},
    {"facing=north|south|west|east occupied=false|true part=foot|head",
     "black_bed blue_bed brown_bed cyan_bed gray_bed green_bed light_blue_bed light_gray_bed "
     "lime_bed magenta_bed orange_bed pink_bed purple_bed red_bed white_bed yellow_bed"},
    {"powered=false|true "
     "shape=north_south|east_west|ascending_east|ascending_west|ascending_north|ascending_south "
     "waterlogged=false|true",
     "activator_rail detector_rail powered_rail"},
    {"extended=false|true facing=north|east|south|west|up|down", "piston sticky_piston"},
    {"half=lower|upper",
     "large_fern lilac peony pitcher_plant rose_bush sunflower tall_grass tall_seagrass"},
    {"facing=north|east|south|west|up|down short=false|true type=normal|sticky", "piston_head"},
    {"facing=north|east|south|west|up|down type=normal|sticky", "moving_piston"},
    {"unstable=false|true", "tnt"},
    {"facing=north|south|west|east slot_0_occupied=false|true slot_1_occupied=false|true "
     "slot_2_occupied=false|true slot_3_occupied=false|true slot_4_occupied=false|true "
     "slot_5_occupied=false|true",
     "chiseled_bookshelf"},
    {"facing=north|south|west|east",
     "anvil attached_melon_stem attached_pumpkin_stem black_glazed_terracotta black_wall_banner "
     "blue_glazed_terracotta blue_wall_banner brown_glazed_terracotta brown_wall_banner "
     "carved_pumpkin chipped_anvil creeper_wall_head cyan_glazed_terracotta cyan_wall_banner "
     "damaged_anvil dragon_wall_head gray_glazed_terracotta gray_wall_banner "
     "green_glazed_terracotta green_wall_banner jack_o_lantern light_blue_glazed_terracotta "
     "light_blue_wall_banner light_gray_glazed_terracotta light_gray_wall_banner "
     "lime_glazed_terracotta lime_wall_banner loom magenta_glazed_terracotta magenta_wall_banner "
     "orange_glazed_terracotta orange_wall_banner piglin_wall_head pink_glazed_terracotta "
     "pink_wall_banner player_wall_head purple_glazed_terracotta purple_wall_banner "
     "red_glazed_terracotta red_wall_banner skeleton_wall_skull soul_wall_torch stonecutter "
     "wall_torch white_glazed_terracotta white_wall_banner wither_skeleton_wall_skull "
     "yellow_glazed_terracotta yellow_wall_banner zombie_wall_head"},
    {"age=0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 east=false|true north=false|true south=false|true "
     "up=false|true west=false|true",
     "fire"},
    {"facing=north|south|west|east half=bottom|top "
     "shape=straight|inner_left|inner_right|outer_left|outer_right waterlogged=false|true",
     "acacia_stairs andesite_stairs bamboo_mosaic_stairs bamboo_stairs birch_stairs "
     "blackstone_stairs brick_stairs cherry_stairs cobbled_deepslate_stairs cobblestone_stairs "
     "crimson_stairs cut_copper_stairs dark_oak_stairs dark_prismarine_stairs "
     "deepslate_brick_stairs deepslate_tile_stairs diorite_stairs end_stone_brick_stairs "
     "exposed_cut_copper_stairs granite_stairs jungle_stairs mangrove_stairs "
     "mossy_cobblestone_stairs mossy_stone_brick_stairs mud_brick_stairs nether_brick_stairs "
     "oak_stairs oxidized_cut_copper_stairs polished_andesite_stairs "
     "polished_blackstone_brick_stairs polished_blackstone_stairs polished_deepslate_stairs "
     "polished_diorite_stairs polished_granite_stairs prismarine_brick_stairs prismarine_stairs "
     "purpur_stairs quartz_stairs red_nether_brick_stairs red_sandstone_stairs sandstone_stairs "
     "smooth_quartz_stairs smooth_red_sandstone_stairs smooth_sandstone_stairs spruce_stairs "
     "stone_brick_stairs stone_stairs warped_stairs waxed_cut_copper_stairs "
     "waxed_exposed_cut_copper_stairs waxed_oxidized_cut_copper_stairs "
     "waxed_weathered_cut_copper_stairs weathered_cut_copper_stairs"},
    {"facing=north|south|west|east type=single|left|right waterlogged=false|true",
     "chest trapped_chest"},
    {"east=none|up|side north=none|up|side power=0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 "
     "south=none|up|side west=none|up|side",
     "redstone_wire"},
    {"age=0|1|2|3|4|5|6|7", "carrots melon_stem potatoes pumpkin_stem wheat"},
    {"moisture=0|1|2|3|4|5|6|7", "farmland"},
    {"facing=north|south|west|east lit=false|true", "blast_furnace furnace smoker"},
    {"rotation=0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 waterlogged=false|true",
     "acacia_sign bamboo_sign birch_sign cherry_sign crimson_sign dark_oak_sign jungle_sign "
     "mangrove_sign oak_sign spruce_sign warped_sign"},
    {"facing=north|south|west|east half=lower|upper hinge=left|right open=false|true "
     "powered=false|true",
     "acacia_door bamboo_door birch_door cherry_door crimson_door dark_oak_door iron_door "
     "jungle_door mangrove_door oak_door spruce_door warped_door"},
    {"facing=north|south|west|east waterlogged=false|true",
     "acacia_wall_hanging_sign acacia_wall_sign bamboo_wall_hanging_sign bamboo_wall_sign "
     "big_dripleaf_stem birch_wall_hanging_sign birch_wall_sign cherry_wall_hanging_sign "
     "cherry_wall_sign crimson_wall_hanging_sign crimson_wall_sign dark_oak_wall_hanging_sign "
     "dark_oak_wall_sign ender_chest jungle_wall_hanging_sign jungle_wall_sign ladder "
     "mangrove_wall_hanging_sign mangrove_wall_sign oak_wall_hanging_sign oak_wall_sign "
     "spruce_wall_hanging_sign spruce_wall_sign warped_wall_hanging_sign warped_wall_sign"},
    {"shape=north_south|east_west|ascending_east|ascending_west|ascending_north|ascending_south|"
     "south_east|south_west|north_west|north_east waterlogged=false|true",
     "rail"},
    {"attached=false|true rotation=0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 waterlogged=false|true",
     "acacia_hanging_sign bamboo_hanging_sign birch_hanging_sign cherry_hanging_sign "
     "crimson_hanging_sign dark_oak_hanging_sign jungle_hanging_sign mangrove_hanging_sign "
     "oak_hanging_sign spruce_hanging_sign warped_hanging_sign"},
    {"face=wall|floor|ceiling facing=north|south|west|east powered=false|true",
     "acacia_button bamboo_button birch_button cherry_button crimson_button dark_oak_button "
     "jungle_button lever mangrove_button oak_button polished_blackstone_button spruce_button "
     "stone_button warped_button"},
    {"powered=false|true",
     "acacia_pressure_plate bamboo_pressure_plate birch_pressure_plate cherry_pressure_plate "
     "crimson_pressure_plate dark_oak_pressure_plate jungle_pressure_plate mangrove_pressure_plate "
     "oak_pressure_plate polished_blackstone_pressure_plate spruce_pressure_plate "
     "stone_pressure_plate warped_pressure_plate"},
    {"lit=false|true",
     "black_candle_cake blue_candle_cake brown_candle_cake candle_cake cyan_candle_cake "
     "deepslate_redstone_ore gray_candle_cake green_candle_cake light_blue_candle_cake "
     "light_gray_candle_cake lime_candle_cake magenta_candle_cake orange_candle_cake "
     "pink_candle_cake purple_candle_cake red_candle_cake redstone_lamp redstone_ore "
     "white_candle_cake yellow_candle_cake"},
    {"lit=true|false", "redstone_torch"},
    {"facing=north|south|west|east lit=true|false", "redstone_wall_torch"},
    {"layers=1|2|3|4|5|6|7|8", "snow"},
    {"age=0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15", "cactus sugar_cane"},
    {"has_record=false|true", "jukebox"},
    {"east=false|true north=false|true south=false|true waterlogged=false|true west=false|true",
     "acacia_fence bamboo_fence birch_fence black_stained_glass_pane blue_stained_glass_pane "
     "brown_stained_glass_pane cherry_fence crimson_fence cyan_stained_glass_pane dark_oak_fence "
     "glass_pane gray_stained_glass_pane green_stained_glass_pane iron_bars jungle_fence "
     "light_blue_stained_glass_pane light_gray_stained_glass_pane lime_stained_glass_pane "
     "magenta_stained_glass_pane mangrove_fence nether_brick_fence oak_fence "
     "orange_stained_glass_pane pink_stained_glass_pane purple_stained_glass_pane "
     "red_stained_glass_pane spruce_fence warped_fence white_stained_glass_pane "
     "yellow_stained_glass_pane"},
    {"axis=x|z", "nether_portal"},
    {"bites=0|1|2|3|4|5|6", "cake"},
    {"delay=1|2|3|4 facing=north|south|west|east locked=false|true powered=false|true", "repeater"},
    {"facing=north|south|west|east half=bottom|top open=false|true powered=false|true "
     "waterlogged=false|true",
     "acacia_trapdoor bamboo_trapdoor birch_trapdoor cherry_trapdoor crimson_trapdoor "
     "dark_oak_trapdoor iron_trapdoor jungle_trapdoor mangrove_trapdoor oak_trapdoor "
     "spruce_trapdoor warped_trapdoor"},
    {"down=true|false east=true|false north=true|false south=true|false up=true|false "
     "west=true|false",
     "brown_mushroom_block mushroom_stem red_mushroom_block"},
    {"axis=y|x|z waterlogged=false|true", "chain"},
    {"east=false|true north=false|true south=false|true up=false|true west=false|true", "vine"},
    {"down=false|true east=false|true north=false|true south=false|true up=false|true "
     "waterlogged=false|true west=false|true",
     "glow_lichen sculk_vein"},
    {"facing=north|south|west|east in_wall=false|true open=false|true powered=false|true",
     "acacia_fence_gate bamboo_fence_gate birch_fence_gate cherry_fence_gate crimson_fence_gate "
     "dark_oak_fence_gate jungle_fence_gate mangrove_fence_gate oak_fence_gate spruce_fence_gate "
     "warped_fence_gate"},
    {"age=0|1|2|3", "beetroots frosted_ice nether_wart sweet_berry_bush"},
    {"has_bottle_0=false|true has_bottle_1=false|true has_bottle_2=false|true", "brewing_stand"},
    {"level=1|2|3", "powder_snow_cauldron water_cauldron"},
    {"eye=false|true facing=north|south|west|east", "end_portal_frame"},
    {"age=0|1|2 facing=north|south|west|east", "cocoa"},
    {"attached=false|true facing=north|south|west|east powered=false|true", "tripwire_hook"},
    {"attached=false|true disarmed=false|true east=false|true north=false|true powered=false|true "
     "south=false|true west=false|true",
     "tripwire"},
    {"conditional=false|true facing=north|east|south|west|up|down",
     "chain_command_block command_block repeating_command_block"},
    {"east=none|low|tall north=none|low|tall south=none|low|tall up=true|false "
     "waterlogged=false|true west=none|low|tall",
     "andesite_wall blackstone_wall brick_wall cobbled_deepslate_wall cobblestone_wall "
     "deepslate_brick_wall deepslate_tile_wall diorite_wall end_stone_brick_wall granite_wall "
     "mossy_cobblestone_wall mossy_stone_brick_wall mud_brick_wall nether_brick_wall "
     "polished_blackstone_brick_wall polished_blackstone_wall polished_deepslate_wall "
     "prismarine_wall red_nether_brick_wall red_sandstone_wall sandstone_wall stone_brick_wall"},
    {"rotation=0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15",
     "black_banner blue_banner brown_banner creeper_head cyan_banner dragon_head gray_banner "
     "green_banner light_blue_banner light_gray_banner lime_banner magenta_banner orange_banner "
     "piglin_head pink_banner player_head purple_banner red_banner skeleton_skull white_banner "
     "wither_skeleton_skull yellow_banner zombie_head"},
    {"power=0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15",
     "heavy_weighted_pressure_plate light_weighted_pressure_plate target"},
    {"facing=north|south|west|east mode=compare|subtract powered=false|true", "comparator"},
    {"inverted=false|true power=0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15", "daylight_detector"},
    {"enabled=true|false facing=down|north|south|west|east", "hopper"},
    {"level=15|0|1|2|3|4|5|6|7|8|9|10|11|12|13|14 waterlogged=false|true", "light"},
    {"type=bottom|top|double waterlogged=false|true",
     "acacia_slab andesite_slab bamboo_mosaic_slab bamboo_slab birch_slab blackstone_slab "
     "brick_slab cherry_slab cobbled_deepslate_slab cobblestone_slab crimson_slab cut_copper_slab "
     "cut_red_sandstone_slab cut_sandstone_slab dark_oak_slab dark_prismarine_slab "
     "deepslate_brick_slab deepslate_tile_slab diorite_slab end_stone_brick_slab "
     "exposed_cut_copper_slab granite_slab jungle_slab mangrove_slab mossy_cobblestone_slab "
     "mossy_stone_brick_slab mud_brick_slab nether_brick_slab oak_slab oxidized_cut_copper_slab "
     "petrified_oak_slab polished_andesite_slab polished_blackstone_brick_slab "
     "polished_blackstone_slab polished_deepslate_slab polished_diorite_slab polished_granite_slab "
     "prismarine_brick_slab prismarine_slab purpur_slab quartz_slab red_nether_brick_slab "
     "red_sandstone_slab sandstone_slab smooth_quartz_slab smooth_red_sandstone_slab "
     "smooth_sandstone_slab smooth_stone_slab spruce_slab stone_brick_slab stone_slab warped_slab "
     "waxed_cut_copper_slab waxed_exposed_cut_copper_slab waxed_oxidized_cut_copper_slab "
     "waxed_weathered_cut_copper_slab weathered_cut_copper_slab"},
    {"facing=up|north|east|south|west|down",
     "black_shulker_box blue_shulker_box brown_shulker_box cyan_shulker_box end_rod "
     "gray_shulker_box green_shulker_box light_blue_shulker_box light_gray_shulker_box "
     "lime_shulker_box magenta_shulker_box orange_shulker_box pink_shulker_box purple_shulker_box "
     "red_shulker_box shulker_box white_shulker_box yellow_shulker_box"},
    {"down=false|true east=false|true north=false|true south=false|true up=false|true "
     "west=false|true",
     "chorus_plant"},
    {"age=0|1|2|3|4|5", "chorus_flower"},
    {"age=0|1", "torchflower_crop"},
    {"age=0|1|2|3|4 half=lower|upper", "pitcher_crop"},
    {"facing=south|north|east|west|up|down powered=false|true", "observer"},
    {"age=0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15|16|17|18|19|20|21|22|23|24|25",
     "kelp twisting_vines weeping_vines"},
    {"eggs=1|2|3|4 hatch=0|1|2", "turtle_egg"},
    {"hatch=0|1|2", "sniffer_egg"},
    {"waterlogged=true|false",
     "brain_coral brain_coral_fan bubble_coral bubble_coral_fan conduit dead_brain_coral "
     "dead_brain_coral_fan dead_bubble_coral dead_bubble_coral_fan dead_fire_coral "
     "dead_fire_coral_fan dead_horn_coral dead_horn_coral_fan dead_tube_coral dead_tube_coral_fan "
     "fire_coral fire_coral_fan horn_coral horn_coral_fan tube_coral tube_coral_fan"},
    {"facing=north|south|west|east waterlogged=true|false",
     "brain_coral_wall_fan bubble_coral_wall_fan dead_brain_coral_wall_fan "
     "dead_bubble_coral_wall_fan dead_fire_coral_wall_fan dead_horn_coral_wall_fan "
     "dead_tube_coral_wall_fan fire_coral_wall_fan horn_coral_wall_fan tube_coral_wall_fan"},
    {"pickles=1|2|3|4 waterlogged=true|false", "sea_pickle"},
    {"age=0|1 leaves=none|small|large stage=0|1", "bamboo"},
    {"drag=true|false", "bubble_column"},
    {"bottom=false|true distance=7|0|1|2|3|4|5|6 waterlogged=false|true", "scaffolding"},
    {"facing=north|east|south|west|up|down open=false|true", "barrel"},
    {"face=wall|floor|ceiling facing=north|south|west|east", "grindstone"},
    {"facing=north|south|west|east has_book=false|true powered=false|true", "lectern"},
    {"attachment=floor|ceiling|single_wall|double_wall facing=north|south|west|east "
     "powered=false|true",
     "bell"},
    {"hanging=false|true waterlogged=false|true", "lantern soul_lantern"},
    {"facing=north|south|west|east lit=true|false signal_fire=false|true waterlogged=false|true",
     "campfire soul_campfire"},
    {"mode=load|save|corner|data", "structure_block"},
    {"orientation=north_up|down_east|down_north|down_south|down_west|up_east|up_north|up_south|up_"
     "west|west_up|east_up|south_up",
     "jigsaw"},
    {"level=0|1|2|3|4|5|6|7|8", "composter"},
    {"facing=north|south|west|east honey_level=0|1|2|3|4|5", "bee_nest beehive"},
    {"charges=0|1|2|3|4", "respawn_anchor"},
    {"candles=1|2|3|4 lit=false|true waterlogged=false|true",
     "black_candle blue_candle brown_candle candle cyan_candle gray_candle green_candle "
     "light_blue_candle light_gray_candle lime_candle magenta_candle orange_candle pink_candle "
     "purple_candle red_candle white_candle yellow_candle"},
    {"facing=up|north|east|south|west|down waterlogged=false|true",
     "amethyst_cluster large_amethyst_bud medium_amethyst_bud small_amethyst_bud"},
    {"power=0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 sculk_sensor_phase=inactive|active|cooldown "
     "waterlogged=false|true",
     "sculk_sensor"},
    {"facing=north|south|west|east power=0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 "
     "sculk_sensor_phase=inactive|active|cooldown waterlogged=false|true",
     "calibrated_sculk_sensor"},
    {"bloom=false|true", "sculk_catalyst"},
    {"can_summon=false|true shrieking=false|true waterlogged=false|true", "sculk_shrieker"},
    {"facing=up|north|east|south|west|down powered=false|true waterlogged=false|true",
     "lightning_rod"},
    {"thickness=tip|tip_merge|frustum|middle|base vertical_direction=up|down "
     "waterlogged=false|true",
     "pointed_dripstone"},
    {"age=0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15|16|17|18|19|20|21|22|23|24|25 berries=false|true",
     "cave_vines"},
    {"berries=false|true", "cave_vines_plant"},
    {"facing=north|south|west|east flower_amount=1|2|3|4", "pink_petals"},
    {"facing=north|south|west|east tilt=none|unstable|partial|full waterlogged=false|true",
     "big_dripleaf"},
    {"facing=north|south|west|east half=lower|upper waterlogged=false|true", "small_dripleaf"},
    {"cracked=false|true facing=north|south|west|east waterlogged=false|true", "decorated_pot"},
};

}  // namespace

std::span<const BlockFamily> blockFamilies() {
  return kBlockFamilies;
}

}  // namespace bsp_to_glb::minecraft
