from regender.tier.backend import TritonOptional


class TritonPythonModel(TritonOptional):
    """Serves the model folder `t5`, beside this file."""
