"""The commands of a GM's table that work under every rulebook."""
