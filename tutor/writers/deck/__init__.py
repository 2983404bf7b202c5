"""What the formats of slides share: a document's blocks, dealt out to slides and placed on them."""
