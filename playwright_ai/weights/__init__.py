"""Which files the models need, where they are, and fetching them."""
