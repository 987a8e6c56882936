"""The subcommands of the command line: thin wrappers around `turnwright.commands`."""
