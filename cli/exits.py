"""What the program's exit status means."""

DONE, FOUND_FAULTS, FAILED = 0, 1, 2
