"""The one learned ranker, which chooses among the drafts of every kind and from every source."""
