from regender.tier.backend import TritonTagger


class TritonPythonModel(TritonTagger):
    """Serves the model folder `tagger`, beside this file."""
