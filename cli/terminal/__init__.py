"""Reading lines and printing them, on a terminal or off one."""
