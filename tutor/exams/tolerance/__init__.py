"""What a student's figure may be: honest rounding, known mistakes and misread rows."""
