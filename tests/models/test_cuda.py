import pytest
import torch
from allennlp.nn.util import move_to_device

from tests.helpers import CONFIGS, ENGLISH, build, metrics_of, run, tensors, train

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA device")


@pytest.mark.parametrize("name", CONFIGS)
@pytest.mark.parametrize(("mixed", "tolerance"), [(False, 0.01), (True, 0.25)])
def test_the_gpu_agrees_with_the_cpu(name, mixed, tolerance):
    model, _, instances = build(name, {"model.mixed_precision": mixed})
    inputs = tensors(model, instances)
    expected = model.eval()(**inputs)["loss"].item()
    inputs = move_to_device(inputs, 0)
    assert model.cuda()(**inputs)["loss"].item() == pytest.approx(expected, rel=tolerance)
    model.train()(**inputs)["loss"].backward()


def test_an_archive_trained_on_the_gpu_loads_without_one(tmp_path):
    folder = train("biaffine", tmp_path / "run")
    assert metrics_of(folder)["peak_gpu_0_memory_MB"] > 0
    result = run(
        "allennlp", "evaluate", folder / "model.tar.gz", ENGLISH, env={"CUDA_VISIBLE_DEVICES": ""}
    )
    assert result.returncode == 0, result.stderr
