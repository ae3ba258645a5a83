"""A script in production: revisions, locked pages and scene numbers, omitted scenes and sides. No Qt."""
