"""The background work that sends notices while a server runs."""
