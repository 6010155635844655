"""What infilling needs to know of Spanish."""
