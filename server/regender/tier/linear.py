"""A linear layer for inference, faster on a CPU than torch's own."""

import platform

import torch
from torch import Tensor

_ONEDNN = torch.backends.mkldnn.is_available() and platform.machine() == "x86_64"  # type: ignore[no-untyped-call]
_TYPICAL_ROWS = 256


class Linear:
    """Takes any leading dimensions. A row's answer does not depend on the other rows."""

    def __init__(self, weight: Tensor, bias: Tensor | None = None, int8: bool = False) -> None:
        """`int8` pays for wide layers. It is heeded only where the CPU has VNNI."""
        weight = weight.detach().float()
        self._bias = None if bias is None else bias.detach().float()
        self._packed = _ONEDNN and not weight.is_cuda
        self._scales: Tensor | None = None
        if self._packed and int8 and torch.cpu._is_vnni_supported():
            self._scales = weight.abs().amax(1).clamp(min=1e-8) / 127
            self._zeros = torch.zeros(len(weight), dtype=torch.int64)
            rounded = (weight / self._scales[:, None]).round().to(torch.int8)
            weight = torch.ops.onednn.qlinear_prepack(rounded, [_TYPICAL_ROWS, weight.shape[1]])
        elif self._packed:
            weight = torch.ops.mkldnn._reorder_linear_weight(weight.contiguous(), _TYPICAL_ROWS)
        self._weight = weight

    def __call__(self, x: Tensor) -> Tensor:
        if not self._packed:
            return torch.nn.functional.linear(x, self._weight, self._bias)
        if self._scales is None:
            plain: Tensor = torch.ops.mkldnn._linear_pointwise(
                x, self._weight, self._bias, "none", [], ""
            )
            return plain
        step = x.abs().amax(-1, keepdim=True).clamp_(min=1e-8).div_(127)
        rounded = (x / step).add_(128.5).to(torch.uint8)
        weight = (self._weight, self._scales, self._zeros)
        y: Tensor = torch.ops.onednn.qlinear_pointwise(
            rounded, 1.0, 128, *weight, None, 1.0, 0, torch.float32, "none", [], ""
        ).mul_(step)
        return y if self._bias is None else y.add_(self._bias)
