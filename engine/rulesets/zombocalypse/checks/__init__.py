"""Rolling a check, and what may be spent on one."""
