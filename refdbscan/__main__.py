"""``python -m refdbscan``."""

from refdbscan.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
