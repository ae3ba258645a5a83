"""The pipe to the process that runs the models."""
