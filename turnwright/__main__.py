"""Where the program starts."""

import gc

# At Python's usual 700, a large share of a command goes on searching modules and states for garbage.
_GARBAGE_THRESHOLD = 100_000


def main() -> None:
    gc.set_threshold(_GARBAGE_THRESHOLD)
    from turnwright import cli

    try:
        cli.main()
    finally:
        gc.freeze()  # or Python would search all that was imported for garbage, on its way out


if __name__ == "__main__":
    main()
