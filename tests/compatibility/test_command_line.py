import pytest

from tests.compatibility.command_line import SETTINGS_PAGE, command_line_of, commands_and_flags, settings
from tests.compatibility.copies import must_use_copy, read_copy
from tests.support.releases import RELEASES, ROOT
from tests.support.service_process import NINETYNINE


@pytest.mark.parametrize("release", RELEASES)
def test_each_command_flag_and_setting_of_a_release_still_exists(release):
    offered = read_copy(release, "command_line")
    if not must_use_copy(release):
        assert offered == command_line_of(release)
    assert {"ninetynine serve --port VALUE", "ninetynine serve --cluster", "NINETYNINE_PORT"} < set(offered)

    today = {*commands_and_flags(NINETYNINE), *settings((ROOT / SETTINGS_PAGE).read_text())}
    assert set(offered) - today == set()
