from turnwright.terminal.shell import Commands

COMMANDS = Commands()
