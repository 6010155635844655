"""File formats. Each cuts a file into parts, and puts the results back in their place."""
