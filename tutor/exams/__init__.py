"""Questions with accepted ranges and known mistakes, fair variants, and marking. No words, markup or I/O."""
