pytest_plugins = ["entitygroups.testing.plugin"]
