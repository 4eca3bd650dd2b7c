"""Words in and out: matching names, reading users' files, and the catalogue of lines."""
