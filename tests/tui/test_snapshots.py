"""To accept a change of looks: `pytest -n0 tests/tui/test_snapshots.py --snapshot-update`."""

from functools import partial

import pytest

from tests.screenshots import PHONE, SCENES, app_for, play, that_evening
from tests.systems import posix_only

pytestmark = posix_only("way to set the time zone that the pictures were taken in")


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
@pytest.mark.parametrize("name", SCENES)
def test_screen(snap_compare, campaigns, name, size):
    with that_evening():
        app = app_for(SCENES[name], campaigns.path)
        assert snap_compare(
            app, terminal_size=size, run_before=partial(play, keys=SCENES[name].keys)
        )


def test_phone(snap_compare, campaigns):
    scene, size = PHONE
    with that_evening():
        app = app_for(scene, campaigns.path)
        assert snap_compare(app, terminal_size=size, run_before=partial(play, keys=scene.keys))
