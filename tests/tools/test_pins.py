"""constraints.txt leads to wheels on every system and Python that the README names."""

import pytest
from packaging.requirements import Requirement

from tools import pins
from tools.environment import ROOT
from tools.systems import SYSTEMS

INTEL_MAC = next(each for each in pins.TARGETS if each.system.name == "macOS on Intel")


def test_every_pin_has_a_wheel_everywhere():
    assert pins.faults(pins.CONSTRAINTS, pins.TARGETS) == []


@pytest.mark.parametrize(
    ("changed", "complaint"),
    [("numba==0.68.1", "numba==0.68.1 has no usable wheels"), ("", "no pin for numba")],
)
def test_a_bad_or_missing_pin_is_named(tmp_path, changed, complaint):
    others = [line for line in pins.CONSTRAINTS.read_text().splitlines() if "numba=" not in line]
    (file := tmp_path / "constraints.txt").write_text("\n".join([*others, changed]))
    (fault,) = pins.faults(file, [INTEL_MAC])
    assert fault.startswith("macOS on Intel with Python 3.11: ")
    assert complaint in " ".join(fault.split())


def test_each_target_meets_its_own_version_and_no_other():
    def version_on(target):
        return "3" if target.python == "3.15" else "2" if target == INTEL_MAC else "1"

    uses = {each: [t for t in pins.TARGETS if version_on(t) == each] for each in "123"}
    lines = [Requirement(line) for line in pins.pin("numpy", uses)]
    for system, python in pins.TARGETS:
        there = {"sys_platform": system.platform, "platform_machine": system.machine}
        met = [each for each in lines if each.marker.evaluate(there | {"python_version": python})]
        assert [str(each.specifier) for each in met] == [
            f"=={version_on(pins.Target(system, python))}"
        ]


def test_the_manual_names_the_same_systems():
    assert f"Python {SYSTEMS[0].pythons[0]} to {SYSTEMS[0].pythons[-1]}" in read("README.md")
    for system in SYSTEMS:
        row = f"| {system.name} | {system.pythons[0]} to {system.pythons[-1]} |"
        assert row in read("docs/installing.md")


def read(name):
    return (ROOT / name).read_text("utf-8")
