"""What infilling needs to know of Serbian."""
