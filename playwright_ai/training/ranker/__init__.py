"""Drawing drafts at places in scripts, having them graded, and fitting the ranker to the grades."""
