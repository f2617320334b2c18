"""Every corpus map in one campaign."""
# CTest labels: converted
from collections import Counter

from support.campaign import DATA, CampaignTest, statuses
from support.corpus import all_maps
from support.schemas import violations


class Corpus(CampaignTest):
    def test_every_map_and_a_corrupt_one(self):
        maps = all_maps()
        inputs = [*(each.bsp for each in maps), self.write("corrupt.bsp", maps[0].bsp.read_bytes()[:9000])]
        result = self.export(*inputs, *DATA)
        self.assertEqual(result.returncode, 1)
        self.assertEqual(statuses(result), {"corrupt": "failed", **{each.name: "converted" for each in maps}})
        index = self.json("out/campaign.json")
        self.assertEqual(violations("campaign", index), [])
        for each in maps:
            self.assert_equals_single_run(f"out/{each.name}.glb", "--bsp", each.bsp)

        self.assertEqual(Counter(statuses(self.export(*inputs, *DATA)).values()), {"up to date": len(maps), "failed": 1})
        self.assertEqual(self.json("out/campaign.json"), index)
