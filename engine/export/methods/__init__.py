"""The Methods section, worded from what was really run, in the past tense of a paper."""
