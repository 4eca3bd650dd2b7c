"""Arguments, the REPL, rendering and exports. No rule lives here."""
