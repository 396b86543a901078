"""What callers share between games: news, rankings, walls and who is online."""
