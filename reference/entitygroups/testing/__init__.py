"""The pytest plugin and its fixtures. They import the rest only for a test that uses them."""
