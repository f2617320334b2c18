"""What was written against release 0.4.1, or stored by it, still works.

fixtures/release-0.4.1 holds what that release's program gave for `observe`, and its campaign's index and records.
"""
import shutil

from support.converter import ConverterTest, read_json
from support.released import CAMPAIGN, STORED, lay_out_inputs, observe


class Release041(ConverterTest):
    def test_no_flag_status_file_or_field_is_gone(self):
        now = observe(self.folder)
        for subject, promised in read_json(STORED / "observed.json").items():
            with self.subTest(subject):
                self.assertEqual(sorted(set(promised) - set(now.get(subject, []))), [])

    def test_its_campaign_folder_is_carried_on(self):
        lay_out_inputs(self.folder)
        shutil.copytree(STORED / "campaign", self.folder / "campaign")
        stored, = self.json("campaign/campaign.json")["maps"]
        self.assertEqual(self.succeed(*CAMPAIGN.split()).stderr.count("warning"), 0)
        entry, = self.json("campaign/campaign.json")["maps"]
        own_files = [{each["path"] for each in record["outputs"] if not each["path"].startswith("textures/")}
                     for record in (stored, entry)]
        self.assertLessEqual(*own_files)

        glb = self.folder / "campaign/demo.glb"
        written = glb.stat().st_mtime_ns
        self.succeed(*CAMPAIGN.split())
        self.assertEqual(glb.stat().st_mtime_ns, written)
