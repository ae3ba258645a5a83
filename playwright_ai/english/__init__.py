"""What the suggestions need to know of English words and names."""
