"""Which device a process runs its model on."""


def count_gpus() -> int:
    import torch  # slow to import, and a cluster's client does not need it

    return torch.cuda.device_count() if torch.cuda.is_available() else 0


def device_name(device: str | None) -> str:
    """`cpu` or `cuda:N`, for any way of naming that device. None is the GPU, if there is one."""
    if device is None:
        return "cuda:0" if count_gpus() else "cpu"
    if device in ("cpu", "-1"):
        return "cpu"
    return "cuda:0" if device == "cuda" else f"cuda:{device.removeprefix('cuda:')}"


def device_of_worker(device: str | None, number: int) -> str | None:
    """Local workers take the GPUs in turn, unless the user named one device for all."""
    if device in (None, "cuda") and (gpus := count_gpus()):
        return f"cuda:{number % gpus}"
    return device
