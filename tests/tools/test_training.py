"""Generating and training, each stopped half way and started again."""

import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner

from tools.environment import ROOT
from tools.training import train
from tools.training.files import count_positions


def generate(folder, positions):
    command = [sys.executable, "-m", "tools.training.generate", "chess", folder, "--nodes=50"]
    subprocess.run([*command, f"--positions={positions}"], check=True, cwd=ROOT)
    return sum(count_positions("chess", file) for file in folder.glob("*.bin"))


@pytest.mark.usefixtures("compiled_engines")
def test_an_interrupted_run_trains_the_same_network(tmp_path, monkeypatch):
    data, reports = tmp_path / "data", []
    assert 1000 <= generate(data, 1000) < 1300
    assert 1500 <= generate(data, 1500) < 1800

    def report(text):
        reports.append(text.partition(":")[0])
        if len(reports) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(train.tqdm, "write", report)
    outs = [tmp_path / name for name in ("resumed.npz", "resumed.npz", "whole.npz")]
    runs = [
        CliRunner().invoke(train.main, ["chess", str(data), "--epochs=2", f"--out={out}"])
        for out in outs
    ]
    assert [run.exit_code for run in runs] == [1, 0, 0]
    assert reports == ["Epoch 1", "Epoch 2", "Epoch 2", "Epoch 1", "Epoch 2"]
    resumed, whole = np.load(outs[0]), np.load(outs[2])
    assert all(np.array_equal(resumed[name], whole[name]) for name in whole)
