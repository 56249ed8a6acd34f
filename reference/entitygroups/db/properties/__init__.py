"""The property classes, each of which checks and converts one attribute of a model."""
