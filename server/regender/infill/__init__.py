"""Masked-LM infilling (Jain et al., 2022): tag, mask each gendered word, filter."""
