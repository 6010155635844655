"""What is made of a text's variants: ICU messages, and the rows that balance a corpus."""
