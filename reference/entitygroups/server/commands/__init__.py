"""The commands that start the server or help a test harness to. They import nothing heavy."""
