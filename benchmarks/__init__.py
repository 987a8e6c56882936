"""What `make bench` measures. `docs/speed.md` has the figures and the method."""
