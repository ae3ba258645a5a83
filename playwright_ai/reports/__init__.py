"""What a production wants counted, and those counts as tables."""
