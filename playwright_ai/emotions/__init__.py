"""Each character's emotions through a script: moments, readings and arcs."""
