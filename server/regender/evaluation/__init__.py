"""`regender evaluate`: the public sets and their measures."""
