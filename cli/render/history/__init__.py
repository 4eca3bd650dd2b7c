"""`why`, the audit and comparisons in words and as JSON, for the shell and the prompt alike."""
