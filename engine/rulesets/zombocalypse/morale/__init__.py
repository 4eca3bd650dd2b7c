"""Spirit, Humanity and the people whom a survivor cares for."""
