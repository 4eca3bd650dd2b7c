import pytest

from tests.cli.prompt import Prompt


def listed(line):
    report = Prompt("random Kit", "random Bo", "set kit spirit 3 low", line).report()
    return [one.what for one in report.overrides.kept][1:]


@pytest.mark.parametrize(
    "line",
    [
        "check kit search tn 3 @ 8", "check kit search easy @ 8", "check kit search bonus 2 @ 8",
        "check kit perception noise 4 @ 8", "work kit cooking poor @ 1", "award idea kit",
        "advance kit fit gift", "deed rescue kit", "scare child bo @ 6", "comfort hope", "bond kit bo 1",
    ],
)  # fmt: skip
def test_the_audit_lists_what_a_gm_laid_down(line):
    assert listed(line) == [line]


@pytest.mark.parametrize("line", ["check all search", "work kit search", "bond kit bo", "companion dog Rex"])
def test_it_leaves_out_plain_play_and_setting_up(line):
    assert listed(line) == []
