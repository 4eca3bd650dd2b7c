"""Who joins the party, and who is lost to it."""
