"""How a caller arrives: command line, config, telnet, RLogin and drop files."""
