"""What a host BBS gives us and gets from us: drop files, recipes and bulletins."""
