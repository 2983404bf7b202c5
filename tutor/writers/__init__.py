"""A document to the bytes of a file. A writer knows blocks, and nothing of what they say."""
