from regender.tier.backend import TritonOptional


class TritonPythonModel(TritonOptional):
    """Serves the masked LM that REGENDER_INFILL_LM names, or else the paper's."""
