"""What a rulebook is made of, and the words in which it is asked things."""
