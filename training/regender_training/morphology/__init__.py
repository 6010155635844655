"""Trains the taggers of the infill engine, with the trainers of Stanza and Classla."""
