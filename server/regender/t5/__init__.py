"""The engine of Alrowili and Vijay-Shanker: a sentence and a target in, a sentence out."""
