"""From a place in a script to a request for the models, and from their drafts to edits."""
