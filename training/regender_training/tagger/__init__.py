"""`regender train tagger`."""
