"""`regender train data`: builds the Spanish and Serbian training files."""
